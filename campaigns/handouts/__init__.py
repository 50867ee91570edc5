"""Show the table: a journal entry or a picture, on every screen."""
