"""Ways into a campaign."""
