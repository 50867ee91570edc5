"""Campaigns and all that is played in them."""

import heartbreaker  # noqa: F401  Released import paths keep working.
