"""Connecting a campaign to other tools. Whatever waits on the network does so outside the lock."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.utils import timezone

from campaigns.core.access import require_gm
from campaigns.core.act import command, record
from campaigns.models.campaign import Membership
from campaigns.models.event import Audience
from campaigns.models.webhook import Delivery, Webhook
from campaigns.webhooks import address, delivery, messages, signing
from campaigns.webhooks.transport import Reply
from heartbreaker.accounts.models import Server
from heartbreaker.accounts.people import require_not_demo
from heartbreaker.rules.errors import Refusal, TooFast, TooLarge
from heartbreaker.rules.text import one_line

MAX_WEBHOOKS = 5
_waiting = threading.BoundedSemaphore(2)


def require_may_add(actor: Membership) -> None:
    require_gm(actor, "add a webhook")
    if actor.user:
        require_not_demo(actor.user, "add a webhook")


def check_address(actor: Membership, url: str) -> str:
    """Tells the GM at once what every delivery would find when it checks again."""
    require_may_add(actor)
    url = one_line(url, "url", most=address.MAX_URL)
    with _on_the_network():
        address.permitted_ips(address.parse(url), allow_private=Server.current().private_webhooks)
    return url


@command
def add_webhook(*, actor: Membership, url: str, format: Webhook.Format) -> Webhook:
    """`url` comes from `check_address`. Adding the same one again changes nothing."""
    require_gm(actor, "add a webhook")
    hooks = actor.campaign.webhooks
    if same := hooks.filter(url=url, format=format).first():
        return same
    if hooks.count() >= MAX_WEBHOOKS:
        raise TooLarge("too_many", f"A campaign has at most {MAX_WEBHOOKS} webhooks.")
    _say(actor, "added")
    start = actor.campaign.seq
    return hooks.create(url=url, format=format, secret=signing.new_secret(), sent_through=start)


def try_webhook(*, actor: Membership, webhook: Webhook) -> Delivery:
    """If the test gets through, what was waiting for a retry follows at once."""
    require_gm(actor, "test a webhook")
    if webhook.due_at > timezone.now() and not webhook.failures:
        raise TooFast("too_fast", "The receiver limits how often it is sent to. Try again shortly.")
    message = messages.trial_message(webhook)
    with _on_the_network():
        reply = delivery.send(webhook, message)
    if reply.pause or not reply.problem:
        due_at = timezone.now() + timedelta(seconds=reply.pause)
        Webhook.objects.filter(pk=webhook.pk).update(due_at=due_at, failures=0)
    return delivery.note(webhook, message, reply)


@command
def switch_webhook(*, actor: Membership, webhook: Webhook, active: bool) -> None:
    """A paused webhook keeps its place in the log, and catches up when it resumes."""
    if active != webhook.active:
        webhook.active, webhook.failures, webhook.due_at = active, 0, timezone.now()
        webhook.save(update_fields=["active", "failures", "due_at"])
        _say(actor, "resumed" if active else "paused")


@command
def skip_delivery(*, actor: Membership, webhook: Webhook) -> None:
    """Gives up on the message that keeps failing. Nothing but this ever passes one by."""
    if not webhook.failures or not (message := messages.next_message(webhook, one_line=True)):
        raise Refusal("not_failing", "No message is failing, so there is none to skip.")
    # What failed may have been hidden or overtaken since, and what is next was never tried.
    failed = webhook.deliveries.exclude(seq=0).first()
    passed = not failed or failed.seq == message.seq
    changes = messages.progress(webhook, message) if passed else {"failures": 0}
    Webhook.objects.filter(pk=webhook.pk).update(**changes, active=True, due_at=timezone.now())
    webhook.refresh_from_db()
    if passed:
        delivery.note(webhook, message, Reply(None, f"{actor.name} skipped this message."))
    record("webhook.skipped", f"{actor.name} skipped a webhook’s message.", audience=Audience.GM)


@command
def remove_webhook(*, actor: Membership, webhook: Webhook) -> None:
    webhook.delete()
    _say(actor, "removed")


@contextmanager
def _on_the_network() -> Iterator[None]:
    """Only a few requests may wait like this, or slow hosts could take every thread."""
    if not _waiting.acquire(blocking=False):
        raise TooFast("busy", "Other webhooks are being tried. Try again in a few seconds.")
    try:
        yield
    finally:
        _waiting.release()


def _say(actor: Membership, did: str) -> None:
    record(f"webhook.{did}", f"{actor.name} {did} a webhook.", audience=Audience.GM)
