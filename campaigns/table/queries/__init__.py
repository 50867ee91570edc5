"""The table as a viewer may see it: sessions, conflicts, stones and dice."""
