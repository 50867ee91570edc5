"""The campaign itself: its members, their access, the act, the log and undo."""
