from django.urls import path

from campaigns.clocks import views
from campaigns.core.decorators import member_action, member_page
from campaigns.models.campaign import Campaign
from campaigns.models.clock import Clock
from campaigns.models.story import Story

urlpatterns = [
    path(
        "campaigns/<int:pk>/clocks/", member_page(views.campaign_clocks, on=Campaign), name="clocks"
    ),
    path(
        "campaigns/<int:pk>/clocks/add/",
        member_action(views.add_clock, on=Campaign),
        name="add_clock",
    ),
    path("clocks/<int:pk>/", member_action(views.change_clock, on=Clock), name="change_clock"),
    path(
        "clocks/<int:pk>/remove/", member_action(views.remove_clock, on=Clock), name="remove_clock"
    ),
    path("stories/<int:pk>/doom/", member_action(views.change_doom, on=Story), name="change_doom"),
]
