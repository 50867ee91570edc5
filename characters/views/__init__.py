"""Pages for characters, and the actions that their forms post to."""
