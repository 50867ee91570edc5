"""Every way of saying no: a stable code for programs, and a sentence for a player."""

from typing import ClassVar, Literal

Rule = Literal[
    "characters",
    "stories",
    "conflicts",
    "rewards",
    "ratings",
    "heel",
    "notation",
    "computer",
    "honour",
    "undo",
    "options",
]
"""A section of the rules reference, which a refusal links to."""


class Problem(Exception):
    """Something that was asked for and cannot be done. Nothing has been saved."""

    status: ClassVar[int]

    def __init__(
        self, code: str, detail: str, *, rule: Rule | None = None, field: str | None = None
    ) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.rule = rule
        self.field = field


class Invalid(Problem):
    """The request is malformed, whatever the state of the game."""

    status = 400


class Forbidden(Problem):
    """Someone else at the table could do this, but not the one who asked."""

    status = 403


class Missing(Problem):
    """It does not exist, or is not the asker's to see: the two must look alike."""

    status = 404

    def __init__(self, detail: str = "There is nothing here, or it is not yours to see.") -> None:
        super().__init__("not_found", detail)


class Gone(Missing):
    """It was the asker's to see, so they may be told what happened."""


class Refusal(Problem):
    """The rules refuse, as things stand."""

    status = 409


class TooLarge(Problem):
    """Past a stated limit of size."""

    status = 413


class TooFast(Problem):
    """Past a stated limit of rate."""

    status = 429
