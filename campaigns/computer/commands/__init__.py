"""What players ask of the computer, and what it then does within the same act."""
