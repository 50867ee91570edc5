"""Following an invitation, to a campaign or to a seat in a game."""
