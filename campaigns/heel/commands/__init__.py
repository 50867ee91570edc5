"""The acts of Achilles' Heel."""
