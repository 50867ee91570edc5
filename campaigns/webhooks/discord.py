"""Log entries as Discord messages, in which nothing that a player types has any power."""

import json
import re
from collections.abc import Sequence

MAX_CONTENT = 2000
SUPPRESS_EMBEDS = 1 << 2

# Markdown's marks, with those of mentions, emoji and bare links; then what starts a list.
_MARKS = re.compile(r"[\\*_~`|>#<\[\]@]|:(?=\S)|^[-+]|(?<=\d)[.)](?= )")


def escape(text: str) -> str:
    """One line that Discord shows as it was typed."""
    return _MARKS.sub(r"\\\g<0>", " ".join(text.split()))


def fit(entries: Sequence[str]) -> list[str]:
    """The lines for as many of the first entries as one message holds: always at least one."""
    lines: list[str] = []
    for entry in entries:
        line = _shortened(escape(entry))
        if _length("\n".join([*lines, line])) > MAX_CONTENT:
            break
        lines.append(line)
    return lines


def message(lines: Sequence[str]) -> bytes:
    # Escaping only changes how a mention looks. It is the empty `parse` that silences it.
    body = {
        "content": "\n".join(lines),
        "allowed_mentions": {"parse": []},
        "flags": SUPPRESS_EMBEDS,
    }
    return json.dumps(body).encode()


def _length(text: str) -> int:
    """In UTF-16 units, the larger of the two ways to count."""
    return len(text.encode("utf-16-le")) // 2


def _shortened(line: str) -> str:
    if _length(line) <= MAX_CONTENT:
        return line
    start = line.encode("utf-16-le")[: 2 * (MAX_CONTENT - 1)].decode("utf-16-le", "ignore")
    return start.rstrip("\\") + "…"
