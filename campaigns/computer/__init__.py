"""Stories with the computer as GM. It acts through the same commands as a person."""
