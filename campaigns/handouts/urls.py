from django.urls import include, path

from campaigns.core.decorators import member_action, member_page
from campaigns.handouts import views
from campaigns.models.campaign import Campaign
from campaigns.models.handout import Handout
from heartbreaker.web.decorators import public

of_campaign = [
    path("", member_page(views.campaign_handouts, on=Campaign), name="handouts"),
    path("entry/", member_action(views.show_entry, on=Campaign), name="show_entry"),
    path(
        "picture/",
        member_action(views.show_picture, on=Campaign, keep="apart"),
        name="show_picture",
    ),
]
of_handout = [
    path("", member_page(views.read_handout, on=Handout), name="handout"),
    path("picture/", member_page(views.picture, on=Handout), name="handout_picture"),
    path("switch/", member_action(views.switch_handout, on=Handout), name="switch_handout"),
    path("remove/", member_action(views.remove_handout, on=Handout), name="remove_handout"),
]

urlpatterns = [
    path("campaigns/<int:pk>/handouts/", include(of_campaign)),
    path("handouts/<int:pk>/", include(of_handout)),
    path("tv/<slug:code>/handout/", public(views.tv_picture), name="tv_handout"),
]
