"""Sending a table's public events elsewhere: the formats and the wire, with no database."""
