"""Whose turn it is, and when the next evening is."""
