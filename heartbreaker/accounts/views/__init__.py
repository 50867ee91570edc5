"""Pages for accounts and for the server's owner."""
