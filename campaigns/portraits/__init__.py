"""Pictures of characters and of the journal’s entries."""
