from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.commands import webhooks
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.webhook import Webhook
from campaigns.queries.webhooks import webhooks as webhooks_of
from campaigns.web import routes
from campaigns.web.posted import Posted


@routes.page("campaigns/<int:pk>/settings/webhooks/", on=Campaign)
def campaign_webhooks(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    return render(request, "campaigns/webhooks.html", {"webhooks": webhooks_of(viewer)})


@routes.action("campaigns/<int:pk>/webhooks/", on=Campaign, keep="apart")
def add_webhook(posted: Posted, viewer: Membership, campaign: Campaign) -> None:
    url = webhooks.check_address(viewer, posted.text("url"))
    webhooks.add_webhook(actor=viewer, url=url, format=posted.choice("format", Webhook.Format))


@routes.action("webhooks/<int:pk>/test/", on=Webhook, keep="apart")
def try_webhook(posted: Posted, viewer: Membership, webhook: Webhook) -> None:
    if problem := webhooks.try_webhook(actor=viewer, webhook=webhook).problem:
        messages.error(posted.request, problem)
    else:
        messages.success(posted.request, "The test message arrived.")


@routes.action("webhooks/<int:pk>/switch/", on=Webhook)
def switch_webhook(posted: Posted, viewer: Membership, webhook: Webhook) -> None:
    webhooks.switch_webhook(actor=viewer, webhook=webhook, active=posted.flag("active"))


@routes.action("webhooks/<int:pk>/remove/", on=Webhook)
def remove_webhook(posted: Posted, viewer: Membership, webhook: Webhook) -> None:
    webhooks.remove_webhook(actor=viewer, webhook=webhook)
