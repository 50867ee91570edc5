"""What people type, made safe to store: the same on every database and in every file."""

import re
import unicodedata

from heartbreaker.rules.errors import Invalid

MAX_NAME = 200
MAX_LINE = 500
MAX_PROSE = 20_000

# Control characters other than white space, and halves of surrogate pairs.
_UNSTORABLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff]")
_ROLE = re.compile(r"(.+) \(([^()]+)\)")


def one_line(text: str, field: str, *, most: int = MAX_NAME, required: bool = True) -> str:
    """A name or a short remark, with its white space tidied."""
    return _checked(" ".join(text.split()), field, most, required)


def prose(text: str, field: str, *, most: int = MAX_PROSE, required: bool = False) -> str:
    """Text of several lines, with its line endings made alike."""
    lines = re.sub("\r\n?", "\n", text).split("\n")
    # Taken from the first line alone, a shared margin would nest a list under its first item.
    margin = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
    return _checked("\n".join(line[margin:] for line in lines).strip(), field, most, required)


def is_storable(text: str) -> bool:
    return not _UNSTORABLE.search(text)


def name_and_role(trait: str) -> tuple[str, str]:
    """A Connection says what it is in brackets: "The Grey Abbot (Enemy)"."""
    found = _ROLE.fullmatch(trait)
    return (found[1], found[2]) if found else (trait, "")


def _checked(text: str, field: str, most: int, required: bool) -> str:
    label = field.replace("_", " ")
    if not is_storable(text):
        raise Invalid("bad_text", f"The {label} holds a control character.", field=field)
    text = unicodedata.normalize("NFC", text)
    if required and not text:
        raise Invalid("required", f"The {label} cannot be empty.", field=field)
    if len(text) > most:
        detail = f"The {label} has {len(text):,} characters; the limit is {most:,}."
        raise Invalid("too_long", detail, field=field)
    return text
