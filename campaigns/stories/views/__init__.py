"""The pages of a story, and what their forms post to."""
