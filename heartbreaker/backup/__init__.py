"""Whole-server backups, and their return.

A backup holds a SQLite database whichever database the server uses. So it needs no PostgreSQL
tools, restores into either, and is brought up to date by the ordinary migrations.
"""
