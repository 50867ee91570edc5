"""Backslash escapes, and the bullets and Markdown that are no part of a sheet."""

import re

from heartbreaker.rules.notation.boxes import with_plain_boxes

# An escaped character hides as lone surrogates, one for each of its bytes. No pattern matches
# those, and no real text holds them.
_HIDING = 0xDC00
_HIDDEN = re.compile("[\udc00-\udcff]+")
_ESCAPE = re.compile(r"\\(.?)")

# Joiners are spelling in Persian and in emoji, so they go only beside what they cannot join.
INVISIBLE = (
    r"[\xad\u034f\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff\ufffc]"
    r"|(?<![^\x00-\u024f☐☑☒])[\u200c\u200d]++|(?<![\u200c\u200d])[\u200c\u200d]++(?![^\x00-\u024f])"
    r"|(?<![^\x00-\x22\x24-\x29\x2b-\x2f\x3a-\x7f])[\ufe0e\ufe0f]"
)
_INVISIBLE = re.compile(INVISIBLE)
_QUOTING = re.compile(r"(?:\s*+>)*+\s*+")
# Word's bullets are letters of a symbol font. A round one is a box if more of them follow.
_BULLETS = re.compile(
    r"(?:[>•◦▪‣·⁃∙➢➤►▸・\uf000-\uf0ff]\s*+|[●○](?!\s*+(?:[●○,;]|$))\s*+|(?:[o§■]|[a-z]{1,3}[.)])\t\s*+"
    r"|(?:\#++|\*++|[-+–—]|\d{1,3}[.)])\s++(?=\S)|[-+#](?=[^\W\d])|■ (?=[^\W\d].*[\]☐☑]$))*+"
)
EMOJI = r"(?:[\u200d\u2190-\u2bff\ufe0f\U0001f000-\U0001faff](?<![☐☑☒])|:[a-z_]{2,40}:)"
_BADGE = re.compile(rf"(?:{EMOJI} ?)++(?=\*\*[^*]++\*\*$)")
_HEADING = re.compile(r"=++ ?([^=]++)=++|(.*) \#++")
_EMPHASES = (
    re.compile(r"\*\*\*?([^*]++)\*\*\*?"),
    re.compile(r"(?<![\w*])\*(?! )([^*]++)(?<! )\*"),
    re.compile(r"(?<!\w)_{1,3}(?! )([^_]++)_{1,3}(?!\w)"),
    re.compile(r"`([^`]++)`"),
    re.compile(r"'''([^']*+(?:'[^']++)*+)'''"),
)
_ANY_MARK = re.compile(r"[*_`'=#]|\[(?! \])")
_TIGHT_BULLET = re.compile(r"^\*{1,3}(?=\w)")


def bare(line: str) -> str:
    """The line without its marks, and with its escaped characters hidden."""
    return unemphasised(unbulleted(hidden(line))[0])


def hidden(line: str) -> str:
    """With its escaped characters out of every pattern's reach, and no invisible marks."""
    return visible(escaped(line))


def escaped(line: str) -> str:
    return _ESCAPE.sub(_hide, line)


def visible(line: str) -> str:
    return _INVISIBLE.sub("", line)


def unbulleted(line: str) -> tuple[str, bool]:
    """What follows the quoting and the bullets, and whether there was a bullet."""
    unquoted = _QUOTING.sub("", line, count=1)
    rest = _BULLETS.sub("", unquoted, count=1)
    return rest, rest != unquoted


def unemphasised(text: str) -> str:
    line = " ".join(text.split())
    if not _ANY_MARK.search(line):
        return line
    line = with_plain_boxes(line)
    if badge := _BADGE.match(line):
        line = line[badge.end() :]
    if heading := _HEADING.fullmatch(line):
        line = heading[1] or heading[2]
    for emphasis in _EMPHASES:
        line = emphasis.sub(r"\1", line)
    return _TIGHT_BULLET.sub("", line).strip()


def plain(text: str) -> str:
    """A piece of a bare line as it was meant, with its escaped characters back."""
    return _HIDDEN.sub(_reveal, text).strip()


def _hide(escape: re.Match[str]) -> str:
    return "".join(chr(_HIDING + byte) for byte in escape[1].encode())


def _reveal(hidden: re.Match[str]) -> str:
    return bytes(ord(stand_in) - _HIDING for stand_in in hidden[0]).decode()
