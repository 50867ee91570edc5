"""A Django database backend: SQLite, with writers that take turns."""
