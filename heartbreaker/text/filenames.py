"""File names that Windows, macOS, Linux and Obsidian's links all accept."""

import re
import unicodedata

MAX_BYTES = 100
_UNSAFE = re.compile(r'[\\/:*?"<>|#^\[\]%`$\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]')
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(?= *\.|$)", re.IGNORECASE)


def safe_name(name: str) -> str:
    name = " ".join(_UNSAFE.sub(" ", unicodedata.normalize("NFC", name)).split())
    name = name.encode()[:MAX_BYTES].decode(errors="ignore").strip(". ")
    return f"_{name}" if _DEVICES.match(name) else name or "Untitled"


class FileNames:
    """Hands out names that differ even on a disk that ignores case."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def claim(self, name: str) -> str:
        candidate, number = (stem := safe_name(name)), 1
        while candidate.casefold() in self._taken:
            number += 1
            candidate = f"{stem} {number}"
        self._taken.add(candidate.casefold())
        return candidate
