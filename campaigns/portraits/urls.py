from django.urls import path

from campaigns.core.decorators import member_action, member_page
from campaigns.models.journal import Entry
from campaigns.models.portrait import EarlierPortrait
from campaigns.portraits import views
from characters.models import Character
from heartbreaker.web.decorators import public

urlpatterns = [
    path(
        "characters/<int:pk>/emblem/",
        member_action(views.change_emblem, on=Character),
        name="set_emblem",
    ),
    path("tv/<slug:code>/portrait/", public(views.tv_portrait), name="tv_portrait"),
    path(
        "characters/<int:pk>/portrait/",
        member_page(views.portrait, on=Character),
        name="character_portrait",
    ),
    path(
        "characters/<int:pk>/portrait/set/",
        member_action(views.change_portrait, on=Character, keep="apart"),
        name="set_character_portrait",
    ),
    path(
        "journal/<int:pk>/portrait/", member_page(views.portrait, on=Entry), name="entry_portrait"
    ),
    path(
        "journal/<int:pk>/portrait/set/",
        member_action(views.change_portrait, on=Entry, keep="apart"),
        name="set_entry_portrait",
    ),
    path(
        "characters/<int:pk>/portrait/earlier/",
        member_page(views.earlier_portraits, on=Character),
        name="earlier_character_portraits",
    ),
    path(
        "journal/<int:pk>/portrait/earlier/",
        member_page(views.earlier_portraits, on=Entry),
        name="earlier_entry_portraits",
    ),
    path(
        "earlier-portraits/<int:pk>/",
        member_page(views.earlier_portrait, on=EarlierPortrait),
        name="earlier_portrait",
    ),
    path(
        "earlier-portraits/<int:pk>/restore/",
        member_action(views.restore_portrait, on=EarlierPortrait),
        name="restore_portrait",
    ),
    path(
        "earlier-portraits/<int:pk>/erase/",
        member_action(views.erase_earlier_portrait, on=EarlierPortrait),
        name="erase_earlier_portrait",
    ),
]
