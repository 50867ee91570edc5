"""Achilles' Heel: `table` is what all can see, `game` adds the secret, and `moves` change it."""
