"""Looks up, for the pages of Achilles' Heel, what a game refers to by number or by role."""

import json
from dataclasses import dataclass
from typing import Any

from django import template

from campaigns.core.queries.events import returned_to
from campaigns.heel.queries.shapes import HeelEpisode, HeelGame, HeelSlip
from campaigns.models.campaign import Membership
from heartbreaker.rules.heel.table import Role, opponent

register = template.Library()
register.filter("opponent", opponent)

SOUNDS = ("Pow!", "Zap!", "Wham!", "Krak!", "Biff!", "Thud!", "Boom!")
MOST_RETURNED = 20


@dataclass(frozen=True)
class Pile:
    slip: HeelSlip
    tokens: int | None


@register.filter
def persona(game: HeelGame, role: Role) -> str:
    return game.player(role).persona or f"The {role}"


@register.filter
def slip(game: HeelGame, number: int) -> HeelSlip:
    return game.slips[number - 1]


@register.filter
def piles(game: HeelGame, episode: HeelEpisode) -> list[Pile]:
    stake = episode.stake or (None, None)
    return [Pile(slip(game, number), stake[side]) for side, number in enumerate(episode.drawn)]


@register.filter
def sound(strike: int) -> str:
    return SOUNDS[(strike - 1) % len(SOUNDS)]


@register.simple_tag
def offered(telling: dict[str, Any], part: str, number: int) -> tuple[str, ...]:
    return tuple(telling["lines"].get((part, number), ()))


@register.simple_tag
def written_over(viewer: Membership) -> list[str]:
    """A game outside any campaign has no page for its log."""
    return returned_to(viewer, MOST_RETURNED) if viewer.campaign.standalone else []


@register.filter
def as_json(lines: tuple[str, ...]) -> str:
    return json.dumps(lines, ensure_ascii=False)


@register.filter
def rows(part: str) -> int:
    """A box keeps its height, so that the button for another line stays under the finger."""
    return 2 if part in ("choice", "setting") else 3
