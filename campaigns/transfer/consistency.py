"""What must hold between the rows of an import, for play to go on from them.

It is asked before anybody can see them, once the database has applied its own constraints.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import Count, F, Q, QuerySet, Sum
from django.db.models.functions import Coalesce

from campaigns.heel.queries.board import Board, lay_out, with_pieces
from campaigns.models.campaign import Campaign
from campaigns.models.conflict import Cast, Conflict, Contest, EncounterLink
from campaigns.models.heel import TOKEN, Heel
from campaigns.models.session import Game, Holding, Seat, Session
from campaigns.models.story import Encounter, Story
from campaigns.transfer.reading import inconsistent
from characters.models import Character, Item, Trait
from characters.queries.values import sheets_of
from heartbreaker.rules.conflict import Result, Roll
from heartbreaker.rules.errors import Problem
from heartbreaker.rules.heel.history import could_be_played
from heartbreaker.rules.heel.table import ROLES, SLIPS
from heartbreaker.rules.prep.prompts import Slant, check_prompt
from heartbreaker.rules.sheet import Category, category_of
from heartbreaker.rules.validation import valid_sheet

Fault = tuple[str, QuerySet[Any, Any]]
"""What is wrong, and the rows of which it is true."""


def check_characters(characters: QuerySet[Character]) -> None:
    _refuse_any(_sheet_faults(characters))
    sheets = sheets_of(characters)
    for character in characters:
        sheet, dead = sheets[character.pk], character.status == Character.Status.DEAD
        with _judging("sheets"):
            valid_sheet(sheet, living=not dead)


def check_campaign(campaign: Campaign) -> None:
    check_characters(campaign.characters.all())
    _refuse_any([*_story_faults(campaign), *_conflict_faults(campaign), *_seat_faults(campaign)])
    for prompt in campaign.prompts.all():
        with _judging("prompts"):
            check_prompt(category_of(prompt.category), Slant(prompt.slant), prompt.text)
    for game in with_pieces(_rows(Heel, campaign)):
        roles = sorted(seat.role for seat in game.session.seats.all())
        if roles != list(ROLES) or not _is_sound(lay_out(game)):
            raise inconsistent("One of its games of Achilles’ Heel could not have been played.")


@contextmanager
def _judging(things: str) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise inconsistent(f"One of its {things} is not sound. {problem.detail}") from None


def _refuse_any(faults: Iterable[Fault]) -> None:
    for what, rows in faults:
        if rows.exists():
            raise inconsistent(f"In this file, {what}.")


def _rows(model: Any, campaign: Campaign) -> QuerySet[Any]:
    rows: QuerySet[Any] = model.objects.filter(**{model.CAMPAIGN: campaign})
    return rows


def _sheet_faults(characters: QuerySet[Character]) -> Iterator[Fault]:
    treasure = Trait.objects.filter(character__in=characters).exclude(item=None)
    own_item = Q(item__character=F("character"), category=Category.TREASURE)
    yield "a trait of Treasure is not under its own item", treasure.exclude(own_item)
    yield "an item has no trait", Item.objects.filter(character__in=characters, traits=None)
    earned = characters.annotate(earned=Coalesce(Sum("ledger__points"), 0))
    yield "a ledger does not add up to its Rewards", earned.exclude(earned=F("rewards"))


def _story_faults(campaign: Campaign) -> Iterator[Fault]:
    running = Count("parts", filter=Q(parts__story__status=Story.Status.RUNNING))
    twice = campaign.characters.annotate(running=running).filter(running__gt=1)
    yield "a character is in two running stories", twice
    encounters = _rows(Encounter, campaign).filter(lapsed=False)
    yield (
        "an encounter is for someone who is not in its story",
        encounters.exclude(story__participants__character=F("character")),
    )
    woven = encounters.exclude(scene=None)
    yield "an encounter is in another story’s scene", woven.exclude(scene__story=F("story"))
    drafts = campaign.stories.filter(status=Story.Status.DRAFT)
    yield "a story that has not started has been played", drafts.exclude(spent=0, conflicts=None)
    started = campaign.stories.exclude(status=Story.Status.DRAFT)
    yield (
        "a running story never started",
        started.filter(status=Story.Status.RUNNING, started_at=None),
    )
    yield (
        "a finished story never ended",
        started.exclude(status=Story.Status.RUNNING).filter(ended_at=None),
    )


def _conflict_faults(campaign: Campaign) -> Iterator[Fault]:
    conflicts, contests = _rows(Conflict, campaign), _rows(Contest, campaign)
    playable = Q(story__status=Story.Status.RUNNING, session__ended_at=None)
    still_open = conflicts.filter(status=Conflict.Status.OPEN)
    yield "a conflict is open outside a running story and session", still_open.exclude(playable)
    yield "an open conflict has nobody left in it", still_open.exclude(contests__resolved=False)
    yield "a conflict is in a game of Achilles’ Heel", conflicts.filter(session__game=Game.HEEL)
    sound = Q(resolved=False, result=Result.OPEN, conflict__status=Conflict.Status.OPEN)
    sound &= Q(character__status=Character.Status.ALIVE)
    sound |= Q(resolved=True) & ~Q(result=Result.OPEN)
    yield "a conflict’s outcome disagrees with its state", contests.exclude(sound)
    yield (
        "a conflict is against someone who is not in its story",
        contests.exclude(conflict__story__participants__character=F("character")),
    )
    rolled = contests.annotate(rolled=Count("dice", filter=Q(dice__roll=Roll.OPPOSITION)))
    yield "the stones spent and their dice disagree", rolled.exclude(rolled=F("stones"))
    links = _rows(EncounterLink, campaign)
    elsewhere = links.exclude(encounter__story=F("conflict__story"))
    yield "a conflict plays another story’s encounter", elsewhere
    replacing = _rows(Cast, campaign).exclude(die=None)
    yield "a die is replaced in another roll", replacing.exclude(die__contest=F("contest"))


def _seat_faults(campaign: Campaign) -> Iterator[Fault]:
    sessions, seats = _rows(Session, campaign), _rows(Seat, campaign)
    sound = Q(game=Game.HEEL, heel__isnull=False) | Q(game=Game.HEARTBREAKER, heel=None)
    yield "a session is of the wrong game", sessions.exclude(sound)
    at_the_table = seats.filter(session__game=Game.HEARTBREAKER)
    yield "a seat at the table has no character", at_the_table.filter(character=None)
    tokens = _rows(Holding, campaign).filter(kind=TOKEN)
    yield "a hand holds the other game’s tokens", tokens.filter(seat__in=at_the_table)
    pileless = seats.filter(session__game=Game.HEEL).exclude(holdings__kind=TOKEN)
    yield "a seat in Achilles’ Heel has nowhere for its tokens", pileless


def _is_sound(board: Board) -> bool:
    ended = board.game.session.ended_at is not None
    whole = tuple(board.slips) == SLIPS and ended == board.table.ended
    return whole and could_be_played(board.state)
