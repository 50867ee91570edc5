from django.urls import include, path

from campaigns.core.decorators import member_action, member_page
from campaigns.models.campaign import Campaign
from campaigns.waiting import views

of_evening = [
    path("", member_action(views.set_next_evening, on=Campaign), name="set_next_evening"),
    path("clear/", member_action(views.clear_next_evening, on=Campaign), name="clear_next_evening"),
    path("calendar/", member_page(views.download_evening, on=Campaign), name="download_evening"),
]

urlpatterns = [path("campaigns/<int:pk>/next-evening/", include(of_evening))]
