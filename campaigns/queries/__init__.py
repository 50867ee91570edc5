"""Every read of a campaign. Each takes the viewer, and returns only what they may see."""
