"""From the bytes of a file to text, whichever editor saved it."""

import charset_normalizer

from heartbreaker.rules.errors import Invalid, TooLarge

MAX_BYTES = 1_000_000
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decode(data: bytes) -> str:
    refuse_too_large(len(data))
    return as_text(data)


def as_text(data: bytes) -> str:
    # Boxes, bullets and a Hebrew name all look like noise to the library. So it may allow much
    # noise, and of the readings that it then offers, UTF-8 goes first.
    readings = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=2.0)
    best = min(readings, key=lambda each: "utf_8" not in each.could_be_from_charset, default=None)
    if best is None:
        detail = "This is not text in UTF-8, UTF-16 or Windows-1252. Save it as plain text."
        raise Invalid("not_text", detail, rule="notation")
    return str(best)


def refuse_too_large(size: int) -> None:
    if size > MAX_BYTES:
        raise TooLarge("too_large", "A file of sheets may be at most 1 MB.", rule="notation")
