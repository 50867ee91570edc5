"""Log entries as Discord messages, in which nothing that a player types has any power."""

import json
import re
from collections.abc import Sequence
from importlib.metadata import version
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.conf import settings

MAX_CONTENT = 2000
SUPPRESS_EMBEDS = 1 << 2
NEEDS_THREAD = 220001
FORUM_ADVICE = (
    "This is a forum channel, so the address must name one of its posts. "
    "In Discord, with Developer Mode on, copy the post’s thread ID. "
    "Then add the address again, followed by ?thread_id= and that ID."
)

# Markdown's marks, with those of mentions, emoji and bare links; then what starts a list.
_MARKS = re.compile(r"[\\*_~`|>#<\[\]@]|:(?=\S)|^[-+]|(?<=\d)[.)](?= )")


def endpoint(url: str) -> str:
    """The address that Discord hands out names no version, and so gets a deprecated one.

    Without `wait`, Discord answers that all is well even when it does not save the message.
    """
    parts = urlsplit(url)
    path = re.sub(r"^/api(/v\d+)?/webhooks/", "/api/v10/webhooks/", parts.path)
    query = urlencode(dict(parse_qsl(parts.query)) | {"wait": "true"})
    return parts._replace(path=path, query=query).geturl()


def user_agent() -> str:
    """Discord may block any that is not of this form."""
    home = settings.PUBLIC_URL or "http://localhost"
    return f"DiscordBot ({home}, {version('heartbreaker')}) Heartbreaker"


def escape(text: str) -> str:
    """One line that Discord shows as it was typed."""
    return _MARKS.sub(r"\\\g<0>", " ".join(text.split()))


def fit(entries: Sequence[str]) -> list[str]:
    """The lines for as many of the first entries as one message holds: always at least one."""
    return fit_as_written([escape(entry) for entry in entries])


def fit_as_written(entries: Sequence[str]) -> list[str]:
    lines: list[str] = []
    for line in map(_shortened, entries):
        if _length("\n".join([*lines, line])) > MAX_CONTENT:
            break
        lines.append(line)
    return lines


def message(lines: Sequence[str], mentioned: Sequence[str] = ()) -> bytes:
    # Escaping only changes how a mention looks. It is the empty `parse` that silences it.
    body = {
        "content": "\n".join(lines),
        "allowed_mentions": {"parse": [], **({"users": mentioned} if mentioned else {})},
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
