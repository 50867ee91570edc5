"""People, places and notes, each passage with its own readers."""
