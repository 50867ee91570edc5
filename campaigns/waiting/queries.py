"""Whom play is waiting for. All of it follows from what any spectator can see."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from functools import cached_property

from django.urls import reverse
from django.utils import timezone

from campaigns.core.access import present_members
from campaigns.heel.queries.board import lay_out, with_pieces
from campaigns.models.campaign import Campaign, Membership, Role
from campaigns.models.conflict import Contest
from campaigns.models.heel import Heel, HeelMode
from campaigns.models.session import Game, Session
from campaigns.models.story import Story
from characters.models import Character
from heartbreaker import sql
from heartbreaker.accounts.models import User
from heartbreaker.rules.wording import counted, listed

EVENING = timedelta(hours=4)


class Wait(StrEnum):
    """The most pressing first."""

    DOOR = "deaths_door"
    ROLL = "roll"
    OPPOSITION = "opposition"
    RESOLUTION = "resolution"
    MOVE = "move"
    REWARDS = "rewards"


@dataclass(frozen=True)
class Turn:
    """`subject` tells one wait from the next of its kind. `alone`: it holds nobody else up."""

    member: Membership
    kind: Wait
    subject: str
    text: str
    url: str
    alone: bool = False

    @property
    def key(self) -> str:
        return f"{self.member.pk} {self.kind} {self.subject}"


def waiting_on(user: User) -> list[Turn]:
    """In every campaign and game."""
    return turns_of(list(present_members().filter(user=user)))


def turns_of(viewers: Sequence[Membership]) -> list[Turn]:
    viewers = [viewer for viewer in viewers if not viewer.is_stand_in]
    everyones = turns_in({viewer.campaign_id for viewer in viewers}) if viewers else []
    return [turn for turn in everyones if turn.member in viewers]


def turns_in(campaigns: Collection[int]) -> list[Turn]:
    """Everyone's, in a few queries however many campaigns."""
    people = People(campaigns)
    found = [*_at_the_table(people), *_on_sheets(people), *_in_heel(people)]
    return sorted(found, key=lambda turn: list(Wait).index(turn.kind))


def next_evening(campaign: Campaign) -> datetime | None:
    """Until it is over."""
    at = campaign.next_evening
    return at if at and at + EVENING > timezone.now() else None


class People:
    """The members of some campaigns, who are read only if anything waits."""

    def __init__(self, campaigns: Collection[int]) -> None:
        self.campaigns = campaigns

    @cached_property
    def by_id(self) -> dict[int | None, Membership]:
        members = present_members().filter(campaign__in=self.campaigns).select_related("user")
        return {member.pk: member for member in members}

    def gms(self, campaign: int) -> list[Membership]:
        return [m for m in self.by_id.values() if m.campaign_id == campaign and m.role == Role.GM]

    def players(self, character: Character) -> list[Membership]:
        """The GM stands in for a player who has left."""
        owner = self.by_id.get(character.owner_id)
        return [owner] if owner and owner.plays else self.gms(character.campaign_id)


def _at_the_table(people: People) -> Iterator[Turn]:
    here = f"SELECT id FROM characters_character WHERE campaign_id IN {sql.slots(people.campaigns)}"
    where = f"NOT resolved AND character_id IN ({here}) ORDER BY id"
    contests = sql.every(Contest, where, *people.campaigns)
    sql.follow_all(contests, "character", "conflict")
    sql.follow_all([contest.conflict for contest in contests], "story")
    stopped = defaultdict(list)
    for contest in contests:
        character, name, foe = contest.character, contest.character.name, contest.conflict.foe
        if contest.conflict.story.by_computer:
            if not contest.standing:
                yield from _to_roll(people, contest, name, foe)
        elif contest.standing:
            stopped[character.campaign_id, contest.conflict_id].append(name)
        elif not contest.stones:
            gms = people.gms(character.campaign_id)
            yield from _in_play(gms, Wait.OPPOSITION, contest.pk, f"Spend stones against {name}.")
        else:
            yield from _to_roll(people, contest, name, foe)
    for (campaign, conflict), names in stopped.items():
        text = f"Resolve the conflict for {listed(names)}."
        yield from _in_play(people.gms(campaign), Wait.RESOLUTION, conflict, text)


def _to_roll(people: People, contest: Contest, name: str, foe: str) -> Iterator[Turn]:
    text = f"Roll for {name} against {foe}." if foe else f"Roll for {name}."
    yield from _in_play(people.players(contest.character), Wait.ROLL, contest.pk, text)


def _on_sheets(people: People) -> Iterator[Turn]:
    where = f"""campaign_id IN {sql.slots(people.campaigns)} AND deleted_at IS NULL AND (
        status = %s OR status = %s AND rewards > 0 AND NOT EXISTS (
            SELECT 1 FROM campaigns_participant p JOIN campaigns_story s ON s.id = p.story_id
            WHERE p.character_id = characters_character.id AND s.status = %s
    )) ORDER BY id"""
    statuses = Character.Status.AT_DEATHS_DOOR, Character.Status.ALIVE, Story.Status.RUNNING
    for character in sql.every(Character, where, *people.campaigns, *statuses):
        if character.status == Character.Status.AT_DEATHS_DOOR:
            text = f"{character.name} is at death’s door."
            yield from _in_play(people.players(character), Wait.DOOR, character.pk, text)
        elif (owner := people.by_id.get(character.owner_id)) and owner.plays:
            text = f"{character.name} has {counted(character.rewards, 'Reward')} to spend."
            url = reverse("rewards", args=[character.pk])
            yield Turn(owner, Wait.REWARDS, str(character.pk), text, url)


def _in_heel(people: People) -> Iterator[Turn]:
    here = f"campaign_id IN {sql.slots(people.campaigns)} AND game = %s AND ended_at IS NULL"
    if not sql.first(Session, here, *people.campaigns, Game.HEEL):
        return
    games = Heel.objects.filter(session__campaign__in=people.campaigns, session__ended_at=None)
    for board in map(lay_out, with_pieces(games.order_by("pk"))):
        role, game = board.table.turn, board.game
        if role and (member := people.by_id.get(board.seats[role].member_id)):
            text = f"Make a move for {board.persona(role)} in Achilles’ Heel."
            url, alone = reverse("heel_game", args=[game.pk]), game.mode != HeelMode.TWO_DEVICES
            yield Turn(member, Wait.MOVE, f"{game.pk} {board.table.step}", text, url, alone)


def _in_play(members: Iterable[Membership], kind: Wait, subject: int, text: str) -> Iterator[Turn]:
    """A paused table hurries nobody."""
    for member in (each for each in members if not each.campaign.paused):
        yield Turn(member, kind, str(subject), text, reverse("table", args=[member.campaign_id]))
