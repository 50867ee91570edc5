"""What ending a session would cost each character. The GM sees it first."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import F, Q

from campaigns.core.access import require_gm
from campaigns.models.campaign import Membership
from campaigns.models.conflict import Cast, Contest
from campaigns.models.session import Seat, Session
from campaigns.models.story import Participant, Story
from campaigns.table.queries.sessions import hand_of, require_evening, seats_with_hands
from characters.models import Character
from heartbreaker.rules.errors import Refusal
from heartbreaker.rules.ratings import Reckoning


@dataclass(frozen=True)
class ReckoningLine:
    """`due` is `in_hand` plus `cast_on_self`, unless there is an `excuse`."""

    character: int
    name: str
    carried: int
    in_hand: int
    cast_on_self: int
    excuse: str | None
    due: int


def reckoning(viewer: Membership, session: Session) -> list[ReckoningLine]:
    require_evening(session)
    require_gm(viewer, "see the reckoning before the session ends")
    require_open(session)
    return [
        ReckoningLine(who.pk, who.name, who.burden, r.in_hand, r.cast_on_self, r.excuse, r.due)
        for _, who, r in reckon(session)
    ]


def require_open(session: Session) -> None:
    if session.ended_at:
        raise Refusal("session_ended", f"Session {session.number} has already ended.")


def reckon(session: Session) -> list[tuple[Seat, Character, Reckoning]]:
    on_self, in_story, opposed = _cast_on_self(session), _in_a_story(session), _opposed(session)

    def of(seat: Seat, character: Character) -> Reckoning:
        return Reckoning(
            in_hand=sum(hand_of(seat).values()),
            cast_on_self=on_self[character.pk],
            living=character.in_play,
            was_in_story=character.pk in in_story,
            others_faced_dice=bool(opposed - {character.pk}),
        )

    seats = seats_with_hands().filter(session=session, character__deleted_at=None)
    return [(seat, seat.character, of(seat, seat.character)) for seat in seats if seat.character]


def _cast_on_self(session: Session) -> Counter[int]:
    casts = Cast.objects.filter(contest__conflict__session=session)
    return Counter(
        casts.filter(character=F("contest__character")).values_list("character", flat=True)
    )


def _in_a_story(session: Session) -> set[int]:
    """At any time during the session: the story may have ended since."""
    ended_since = Q(story__started_at__isnull=False, story__ended_at__gte=session.opened_at)
    parts = Participant.objects.filter(story__campaign=session.campaign_id)
    during = parts.filter(Q(story__status=Story.Status.RUNNING) | ended_since)
    return set(during.values_list("character", flat=True))


def _opposed(session: Session) -> set[int]:
    contests = Contest.objects.filter(conflict__session=session, stones__gt=0)
    return set(contests.values_list("character", flat=True))
