"""Campaigns and all that is played in them."""
