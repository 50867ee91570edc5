"""The page of one game of Achilles' Heel, from its set-up to its finished issue."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.heel.forms import CaptionForm, PersonaForm, SlipsForm
from campaigns.heel.queries.details import game_for
from campaigns.heel.queries.ideas import traits_as_villains
from campaigns.heel.queries.lines import offers
from campaigns.heel.queries.reentry import way_back
from campaigns.heel.queries.shapes import HeelGame
from campaigns.models.campaign import Membership
from campaigns.models.heel import Heel, HeelMode
from heartbreaker.rules.heel.plain import all_stakes


def heel_game(request: HttpRequest, viewer: Membership, row: Heel) -> HttpResponse:
    game = game_for(viewer, row)
    if game.ended:
        return render(request, "heel/issue.html", {"game": game, "telling": _telling(viewer, row)})
    back = {"way_back": way_back(viewer, row) if game.mode == HeelMode.TWO_DEVICES else None}
    if game.phase == "setup":
        villains = traits_as_villains(game.hero.character)[:4]
        blanks = not all(slip.text for slip in game.slips)
        form = SlipsForm(initial={f"slip_{slip.number}": slip.text for slip in game.slips})
        context = {
            "game": game,
            "villains": villains,
            "blanks": blanks,
            "slips": list(zip(game.slips, form, strict=True)),
            "naming": PersonaForm(),
        }
        return render(request, "heel/setup.html", context | back)
    cover = _cover(game)
    if cover and cover == request.GET.get("turn"):
        game = game_for(viewer, row, game.turn)
        if _cover(game) != cover:  # Another tab has moved between the two reads.
            game = game_for(viewer, row)
    context = _in_play(game) | back | {"telling": _telling(viewer, row)}
    return render(request, "heel/play.html", context)


def _telling(viewer: Membership, row: Heel) -> dict[str, Any]:
    """What `heel/line.html` needs."""
    lines = {(offer.part, offer.number): offer.lines for offer in offers(viewer, row)}
    return {"form": CaptionForm(), "lines": lines}


def _cover(game: HeelGame) -> str:
    """On one device, the address that lifts the cover names this turn, and lifts no later one."""
    secret = game.mode == HeelMode.ONE_DEVICE and game.my_turn and game.phase != "battle"
    return f"{game.turn}-{game.episode}" if secret else ""


def _in_play(game: HeelGame) -> dict[str, Any]:
    played = [episode for episode in game.episodes if episode.picked]
    return {
        "game": game,
        "cover": "" if game.role else _cover(game),
        # It stays until both have moved again, so that whoever tells it is not cut short.
        "revealed": played[-1] if played and len(game.strikes) < 2 else None,
        "current": game.episodes[-1] if game.drawn else None,
        "suspects": game.suspects,
        "at_large": game.at_large,
        "stakes": all_stakes(game.episode)[::-1],
    }
