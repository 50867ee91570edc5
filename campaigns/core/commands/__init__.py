"""Changes to a campaign and its members."""
