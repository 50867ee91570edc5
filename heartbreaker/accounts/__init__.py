"""People, and the ways that they prove who they are."""
