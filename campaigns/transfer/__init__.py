"""The files that carry a campaign or a character to another server.

`formats` says what is in them, `columns` how each value is written and checked, `reading` turns a
file into rows, `storing` saves them, `consistency` judges them together, and `schema` publishes
the format.
"""
