"""The plain text that the game writes characters in.

Reading has three steps. Clean the text: `decoding`, `markup`, `marks` and `tables`. Find the rows:
`headings`, `lines`, `wrapping`, then `outline` and `naming`, which group them into characters. Read
them: `boxes`, `fields`, `doubts` and `reading`. `writing` goes back, and `stored` is the exact form
that the database keeps.
"""

from heartbreaker.rules.notation.decoding import MAX_BYTES, as_text, decode
from heartbreaker.rules.notation.reading import Reading, read, unknown_categories
from heartbreaker.rules.notation.stored import read_stored, write_stored
from heartbreaker.rules.notation.writing import write

__all__ = [
    "MAX_BYTES",
    "Reading",
    "as_text",
    "decode",
    "read",
    "read_stored",
    "unknown_categories",
    "write",
    "write_stored",
]
