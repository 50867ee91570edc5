"""The plain text that the game writes characters in.

`decoding` turns bytes into text, `marks` strips what wikis and mail add, `lines` says what each
line is, `outline` groups lines into characters, `reading` makes sheets, and `writing` goes back.
"""

from heartbreaker.rules.notation.decoding import MAX_BYTES, as_text, decode
from heartbreaker.rules.notation.reading import Reading, read
from heartbreaker.rules.notation.writing import write

__all__ = ["MAX_BYTES", "Reading", "as_text", "decode", "read", "write"]
