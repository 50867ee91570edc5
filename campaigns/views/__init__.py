"""Pages, and the actions that their forms post to."""
