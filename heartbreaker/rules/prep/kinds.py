"""The fixed words of a draft: what kind of story it is, and how dangerous."""

from enum import StrEnum


class StoryKind(StrEnum):
    DELVE = "delve"
    JOURNEY = "journey"
    HUNT = "hunt"
    INTRIGUE = "intrigue"
    SIEGE = "siege"
    HEIST = "heist"


class Danger(StrEnum):
    GENTLE = "gentle"
    FAIR = "fair"
    DEADLY = "deadly"
