"""Play: sessions, conflicts, stones and dice."""
