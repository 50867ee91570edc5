from django.urls import path

from campaigns.core.decorators import member_page
from campaigns.models.campaign import Campaign
from campaigns.search import views

urlpatterns = [
    path("campaigns/<int:pk>/search/", member_page(views.search_page, on=Campaign), name="search"),
]
