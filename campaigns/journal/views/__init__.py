"""The journal’s pages, and what their forms post to."""
