"""The chronicle: the public log of play, less its housekeeping, with what people have added."""
