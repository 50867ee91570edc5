"""Good, Evil, Law and Chaos: a session's hand, its reckoning, and the test of nature."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from heartbreaker.rules.dice import Die, successes
from heartbreaker.rules.errors import Invalid, Refusal
from heartbreaker.rules.sheet import Ratings


class Token(StrEnum):
    """What a hand can hold."""

    WHITE = "white"
    BLACK = "black"
    LAW = "law"
    CHAOS = "chaos"

    @property
    def is_stone(self) -> bool:
        return self in (Token.WHITE, Token.BLACK)

    @property
    def label(self) -> str:
        return f"{self} stone" if self.is_stone else f"{self.title()} die"

    def counted(self, number: int) -> str:
        """Such as "1 white stone" or "2 Law dice"."""
        several = f"{self.label}s" if self.is_stone else f"{self.title()} dice"
        return f"{number} {self.label if number == 1 else several}"


Hand = Mapping[Token, int]


def ratings_in_play(ratings: Ratings | None, option: str) -> Ratings:
    """What a sheet's ratings come to under the `ratings` option; a sheet may give none."""
    if option == "none":
        return Ratings(0, 0, 0, 0)
    if option == "good_evil":
        return replace(ratings or Ratings(good=2, evil=2), law=0, chaos=0)
    return ratings or Ratings()


def fill_hand(ratings: Ratings) -> Hand:
    return {
        Token.WHITE: ratings.good,
        Token.BLACK: ratings.evil,
        Token.LAW: ratings.law,
        Token.CHAOS: ratings.chaos,
    }


def check_holds(hand: Hand, token: Token) -> None:
    if not hand.get(token):
        detail = f"There is no {token.label} left in that hand. It fills again next session."
        raise Refusal("not_in_hand", detail, rule="ratings")


@dataclass(frozen=True)
class Reckoning:
    """What one character did with their hand, and what that costs when the session ends."""

    in_hand: int
    cast_on_self: int
    living: bool
    was_in_story: bool
    others_faced_dice: bool

    @property
    def excuse(self) -> str | None:
        """Why there is no Burden, whatever became of the hand."""
        if not self.living:
            return "The dead, the retired and those at death’s door take no Burden."
        if not self.was_in_story:
            return "They were in no running story."
        if not self.others_faced_dice:
            return "No other character faced an opposition die."
        return None

    @property
    def due(self) -> int:
        return 0 if self.excuse else self.in_hand + self.cast_on_self

    def burden(self, waived: int) -> int:
        if not 0 <= waived <= self.due:
            detail = f"The Burden due is {self.due}, so {waived} cannot be waived."
            raise Invalid("bad_waiver", detail, rule="ratings", field="waive")
        return self.due - waived


class Deed(StrEnum):
    """What a character attempts when their nature is tested."""

    CRUEL = "cruel"
    SELFLESS = "selfless"


def nature_dice(ratings: Ratings, deed: Deed) -> tuple[int, int]:
    """How many dice roll for the attempt, and how many against it."""
    if deed is Deed.CRUEL:
        attempt, against, opposing = ratings.evil, ratings.good, "Good"
    else:
        attempt, against, opposing = ratings.good, ratings.evil, "Evil"
    if not against:
        detail = f"With {opposing} at 0 nothing holds them back, so there is no test."
        raise Refusal("no_test", detail, rule="ratings")
    return attempt, against


def goes_through(attempt: tuple[Die, ...], against: tuple[Die, ...]) -> bool:
    return successes(attempt) >= successes(against)


def after_deed(ratings: Ratings, deed: Deed) -> Ratings:
    """One point moves from the opposing rating to the one that they acted on."""
    to_good = 1 if deed is Deed.SELFLESS else -1
    return replace(ratings, good=ratings.good + to_good, evil=ratings.evil - to_good)
