"""Play at the table: sessions, conflicts, stones and dice."""
