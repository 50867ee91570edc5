from django.urls import path

from campaigns.core.decorators import member_page
from campaigns.home.views import campaign, home
from campaigns.models.campaign import Campaign
from heartbreaker.web.decorators import action, public

urlpatterns = [
    path("campaigns/<int:pk>/", member_page(campaign.campaign_page, on=Campaign), name="campaign"),
    path("campaigns/<int:pk>/restore/", action(home.restore_campaign), name="restore_campaign"),
    path("", public(home.home), name="home"),
    path("campaigns/new/", action(home.create_campaign), name="create_campaign"),
    path("sheets/new/", action(home.take_a_sheet), name="take_a_sheet"),
]
