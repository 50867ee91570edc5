"""From framing a story to its end, and the GM's prep in between."""
