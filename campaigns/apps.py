from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_delete, post_save

from campaigns.core import news


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        import campaigns.clocks.receivers
        import campaigns.computer.receivers
        import campaigns.journal.receivers
        import campaigns.stories.receivers
        import campaigns.webhooks.receivers  # noqa: F401

        post_delete.connect(_session_ended, "sessions.Session")
        post_delete.connect(_token_revoked, "accounts.ApiToken")
        post_delete.connect(_account_changed, "accounts.User")
        post_save.connect(_account_changed, "accounts.User")


def _session_ended(instance: Any, **signal: Any) -> None:
    if user := instance.get_decoded().get("_auth_user_id"):
        news.doubt(int(user))


def _token_revoked(instance: Any, **signal: Any) -> None:
    news.doubt(instance.user_id)


def _account_changed(instance: Any, **signal: Any) -> None:
    if not signal.get("created") and signal.get("update_fields") != {"last_login"}:
        news.doubt(instance.pk)
