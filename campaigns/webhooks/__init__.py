"""Sending a table's public events elsewhere: the formats, the wire and the outbox."""
