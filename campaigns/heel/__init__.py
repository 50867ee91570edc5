"""Achilles’ Heel."""
