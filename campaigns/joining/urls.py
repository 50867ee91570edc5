from django.urls import path

from campaigns.core.decorators import member_action
from campaigns.joining.views import invitation, returning
from campaigns.models.campaign import ReturnRequest
from heartbreaker.web.decorators import action, page, public

urlpatterns = [
    path("join/<code>/", public(invitation.join), name="join"),
    path("join/<code>/back/", public(returning.come_back), name="come_back"),
    path(
        "returns/<int:pk>/answer/",
        member_action(returning.answer_return, on=ReturnRequest),
        name="answer_return",
    ),
    path("server/guest-gms/", page(returning.guest_gms), name="guest_gms"),
    path("server/guest-gms/reentry/", action(returning.rescue_gm, keep="apart"), name="rescue_gm"),
]
