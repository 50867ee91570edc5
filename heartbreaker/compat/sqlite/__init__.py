"""`heartbreaker.server.sqlite`, a database backend that is now Django's own."""
