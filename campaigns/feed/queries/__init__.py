"""The feed as a viewer may read it."""
