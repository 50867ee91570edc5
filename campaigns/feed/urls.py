from django.urls import include, path

from campaigns.core.decorators import member_action, member_page
from campaigns.feed import views
from campaigns.models.campaign import Campaign
from campaigns.models.message import Message

of_campaign = [
    path("feed/", member_page(views.whole_feed, on=Campaign), name="feed"),
    path("feed/say/", member_action(views.post_message, on=Campaign), name="post_message"),
    path("presence/", member_page(views.presence, on=Campaign), name="presence"),
]
of_message = [
    path("", member_page(views.mend_message, on=Message), name="mend_message"),
    path("edit/", member_action(views.edit_message, on=Message), name="edit_message"),
    path("remove/", member_action(views.remove_message, on=Message), name="remove_message"),
]

urlpatterns = [
    path("campaigns/<int:pk>/", include(of_campaign)),
    path("messages/<int:pk>/", include(of_message)),
]
