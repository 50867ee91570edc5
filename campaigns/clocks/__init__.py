"""Clocks: the doom of a story’s plot, and any other trouble that the GM counts towards."""
