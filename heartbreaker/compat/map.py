"""The map's drawing for a phone, which one character's ties at a time replaced."""

from campaigns.journal.views.map_layout import Paper

NARROW = Paper("narrow", 380, {"middle": 60, "right": 184}, 13, 21)
