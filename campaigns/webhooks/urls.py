from django.urls import include, path

from campaigns.core.decorators import member_action, member_page
from campaigns.models.campaign import Campaign
from campaigns.models.webhook import Webhook
from campaigns.webhooks import views

of_webhook = [
    path("test/", member_action(views.try_webhook, on=Webhook, keep="apart"), name="try_webhook"),
    path("switch/", member_action(views.switch_webhook, on=Webhook), name="switch_webhook"),
    path("skip/", member_action(views.skip_delivery, on=Webhook), name="skip_delivery"),
    path("remove/", member_action(views.remove_webhook, on=Webhook), name="remove_webhook"),
]

urlpatterns = [
    path(
        "campaigns/<int:pk>/settings/webhooks/",
        member_page(views.campaign_webhooks, on=Campaign),
        name="campaign_webhooks",
    ),
    path(
        "campaigns/<int:pk>/webhooks/",
        member_action(views.add_webhook, on=Campaign, keep="apart"),
        name="add_webhook",
    ),
    path("webhooks/<int:pk>/", include(of_webhook)),
]
