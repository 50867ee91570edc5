"""The journal as one reader sees it."""
