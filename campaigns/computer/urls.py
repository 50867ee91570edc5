from django.urls import include, path

from campaigns.computer import views
from campaigns.core.decorators import member_action, member_page
from campaigns.models.campaign import Campaign
from campaigns.models.story import Story
from heartbreaker.web.decorators import action, page

of_campaign = [
    path("", member_page(views.play_here, on=Campaign), name="play_here"),
    path("begin/", member_action(views.begin_here, on=Campaign), name="begin_here"),
    path("invite/", member_page(views.show_invitation, on=Campaign), name="invite_to_play"),
]
of_story = [
    path("next/", member_action(views.call_next, on=Story), name="call_next"),
    path("question/", member_page(views.show_question, on=Story), name="question"),
    path("ask/", member_action(views.ask, on=Story), name="ask_computer"),
    path("take-over/", member_action(views.take_over, on=Story), name="take_over"),
]

urlpatterns = [
    path("play/", page(views.play_now), name="play_now"),
    path("play/begin/", action(views.begin_now), name="begin_now"),
    path("campaigns/<int:pk>/play/", include(of_campaign)),
    path("stories/<int:pk>/", include(of_story)),
]
