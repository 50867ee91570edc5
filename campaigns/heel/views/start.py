"""The list of someone's games of Achilles' Heel, and starting another."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.heel.commands import starting
from campaigns.heel.commands.starting import NewHeel
from campaigns.heel.forms import NewGameForm
from campaigns.heel.queries.games import interludes, my_games
from campaigns.heel.queries.ideas import possible_heroes
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.heel import Heel, HeelMode
from heartbreaker.accounts.models import User
from heartbreaker.seed_data.heel import any_persona
from heartbreaker.web.paging import paged
from heartbreaker.web.posted import Posted


def heel_games(request: HttpRequest, user: User) -> HttpResponse:
    page = paged(request, "games", partial(my_games, user))
    return render(request, "heel/games.html", page)


def new_heel(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "heel/new.html", {"form": NewGameForm()})


def new_interlude(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    page = paged(request, "games", partial(interludes, viewer))
    context = {**page, "heroes": possible_heroes(viewer), "form": NewGameForm()}
    return render(request, "heel/new.html", context)


def start_heel(posted: Posted, user: User) -> str:
    _, game = starting.start_alone(user=user, new=_asked_for(posted, named_hero=False))
    return _address(game)


def start_interlude(posted: Posted, viewer: Membership, campaign: Campaign) -> str:
    character = posted.maybe_number("character")
    new = _asked_for(posted, named_hero=character is not None)
    return _address(starting.start_game(actor=viewer, new=new, character=character))


def heel_rematch(posted: Posted, viewer: Membership, game: Heel) -> str:
    return _address(starting.rematch(actor=viewer, game=game))


def _asked_for(posted: Posted, *, named_hero: bool) -> NewHeel:
    """A persona left blank comes out of a hat, unless it is a character's."""
    typed = posted.valid(NewGameForm)
    role, mode = typed["role"], typed["mode"]
    otherwise = "" if named_hero and role == "hero" else any_persona(role)
    return NewHeel(
        role=role,
        persona=typed["persona"] or otherwise,
        mode=mode,
        opponent="" if mode == HeelMode.TWO_DEVICES else typed["opponent"],
        level=typed["level"] or "hard",
        slips_return=typed["slips_return"],
    )


def _address(game: Heel) -> str:
    return reverse("heel_game", args=[game.pk])
