"""Writing in the journal. None of it is an act of play, so undo passes over it."""
