"""Framing a story, planning it, and bringing it to an end."""
