"""Backslash escapes, and the bullets and Markdown that are no part of a sheet."""

import re

# An escaped character hides as lone surrogates, one for each of its bytes. No pattern matches
# those, and no real text holds them.
_HIDING = 0xDC00
_HIDDEN = re.compile("[\udc00-\udcff]+")
_ESCAPE = re.compile(r"\\(.?)")

_INVISIBLE = re.compile("[\ufeff\u200b]")
_BULLETS = re.compile(r"(?:[>•◦▪‣●·] ?|(?:\#++|\*++|[-+–—]|\d{1,3}[.)]) |[-+#](?=[^\W\d]))*+")
_HEADING = re.compile(r"=++ ?([^=]++)=++|(.*) \#++")
_EMPHASES = (
    re.compile(r"\*\*\*?([^*]++)\*\*\*?"),
    re.compile(r"(?<![\w*])\*(?! )([^*]++)(?<! )\*"),
    re.compile(r"(?<!\w)_{1,3}(?! )([^_]++)_{1,3}(?!\w)"),
    re.compile(r"`([^`]++)`"),
    re.compile(r"'''([^']*+(?:'[^']++)*+)'''"),
)
_TIGHT_BULLET = re.compile(r"^\*{1,3}(?=\w)")


def bare(line: str) -> str:
    """The line without its marks, and with its escaped characters hidden."""
    line = " ".join(_INVISIBLE.sub("", _ESCAPE.sub(_hide, line)).split())
    line = _BULLETS.sub("", line, count=1)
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
