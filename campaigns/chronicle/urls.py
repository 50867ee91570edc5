from django.urls import path

from campaigns.chronicle import views
from campaigns.core.decorators import member_action, member_page
from campaigns.models.campaign import Campaign
from campaigns.models.chronicle import Recollection
from campaigns.models.conflict import Conflict

urlpatterns = [
    path(
        "campaigns/<int:pk>/chronicle/", member_page(views.chronicle, on=Campaign), name="chronicle"
    ),
    path(
        "campaigns/<int:pk>/chronicle/add/",
        member_action(views.add_recollection, on=Campaign),
        name="add_recollection",
    ),
    path(
        "conflicts/<int:pk>/dice/",
        member_page(views.conflict_dice, on=Conflict),
        name="conflict_dice",
    ),
    path(
        "recollections/<int:pk>/",
        member_page(views.show_recollection, on=Recollection),
        name="recollection",
    ),
    path(
        "recollections/<int:pk>/edit/",
        member_action(views.edit_recollection, on=Recollection),
        name="edit_recollection",
    ),
    path(
        "recollections/<int:pk>/remove/",
        member_action(views.remove_recollection, on=Recollection),
        name="remove_recollection",
    ),
]
