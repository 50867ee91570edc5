"""The campaign’s tale, told from its log."""
