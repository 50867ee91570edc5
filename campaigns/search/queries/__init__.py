"""Search over all that a viewer may read of a campaign."""
