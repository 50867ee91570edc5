"""The table’s screens, and what their forms post to."""
