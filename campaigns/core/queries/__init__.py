"""Reads of a campaign, its members and its log. Each returns only what its viewer may see."""
