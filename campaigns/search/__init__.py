"""Search over all that a viewer may read."""
