from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.models.campaign import Campaign, Membership
from campaigns.models.webhook import Webhook
from campaigns.webhooks import commands
from campaigns.webhooks.forms import WebhookForm
from campaigns.webhooks.queries import webhooks as webhooks_of
from heartbreaker.web.posted import Posted


def campaign_webhooks(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    context = {"webhooks": webhooks_of(viewer), "form": WebhookForm()}
    return render(request, "webhooks/webhooks.html", context)


def add_webhook(posted: Posted, viewer: Membership, campaign: Campaign) -> None:
    commands.require_may_add(viewer)
    typed = posted.valid(WebhookForm)
    url = commands.check_address(viewer, typed["url"])
    commands.add_webhook(actor=viewer, url=url, format=typed["format"])


def try_webhook(posted: Posted, viewer: Membership, webhook: Webhook) -> None:
    if problem := commands.try_webhook(actor=viewer, webhook=webhook).problem:
        messages.error(posted.request, problem)
    else:
        messages.success(posted.request, "The test message arrived.")


def switch_webhook(posted: Posted, viewer: Membership, webhook: Webhook) -> None:
    commands.switch_webhook(actor=viewer, webhook=webhook, active=posted.flag("active"))


def skip_delivery(posted: Posted, viewer: Membership, webhook: Webhook) -> None:
    posted.require_shown(webhook.sent_through)
    commands.skip_delivery(actor=viewer, webhook=webhook)


def remove_webhook(posted: Posted, viewer: Membership, webhook: Webhook) -> None:
    commands.remove_webhook(actor=viewer, webhook=webhook)
