"""Facts told as sentences, in pure functions. The sentences are in `seeds/chronicle/`."""
