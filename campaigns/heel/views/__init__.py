"""The pages of Achilles’ Heel, and what their forms post to."""
