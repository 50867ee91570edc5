"""Both games as pure functions on frozen values: no Django, no clock, dice passed in."""
