"""What a wiki, a web page, a chat or a mail program adds to the text that was typed into it."""

import html
import re
from collections.abc import Iterator
from html.entities import html5

from heartbreaker.rules.notation.boxes import BOX, SIGN, has_sure_box
from heartbreaker.rules.notation.marks import hidden

ENTITY = r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|\w{2,31});"

_BLOCKS = "br|p|div|li|ul|ol|tr|table|tbody|thead|h[1-6]|pre|blockquote|body|html"
_INLINE = "nowiki|b|i|u|em|strong|span|code|tt|font|a"
_TAG = rf"</?(?:{_BLOCKS}|{_INLINE}|td|th)(?: [^<>]{{0,500}}|/)?>"
_BREAK = re.compile(rf"</?(?:{_BLOCKS})(?: [^<>]{{0,500}}|/)?>", re.IGNORECASE)
_CELL = re.compile(r"</t[dh]>", re.IGNORECASE)
# A name may hold `<b>`. Tags are markup only in a text that has one where no name can be.
_TAGGED = re.compile(
    rf"(?<!\\)(?:\[(?: |x|&nbsp;)?\]|[☐☑☒]) ?{_TAG}"
    rf"|^[^\w\n]{{0,9}}(?:{_TAG}){{1,4}}[\w ]{{1,40}}:{_TAG}"
    rf"|(?:^|>)[^\w\n\\]{{0,9}}life[^\w\n]{{1,4}}(?:x?\d{{1,3}}\)?|(?:{SIGN} ?){{1,200}}){_TAG}",
    re.IGNORECASE | re.MULTILINE,
)
_ESCAPED_BOX = re.compile(r"\\\[[ xX]?\\\][,;. ]{0,3}$")
_UNESCAPED_BOX = re.compile(rf"(?<!\\){BOX}")
_ESCAPED_MARK = re.compile(r"(\\\\)|\\([\[\]])")
_PAGE_FURNITURE = re.compile(
    r"\[\[(?:Category|File|Image):[^\[\]]*+\]\]|\[ ?edit(?: source| ?\| ?edit source)? ?\]"
    r"|__(?:NO)?TOC__|\[/?(?:quote|code|list)\]|\[/[biu]\]|\[[biu]\](?=[^\[\]]{1,200}\[/[biu]\])",
    re.IGNORECASE,
)
_LINKS = (
    re.compile(r"\[\[(?:[^\[\]|]*+\|)?([^\[\]|]{2,}+)\]\]"),
    re.compile(r"\[([^\[\]]{2,}+)\]\((?:https?://|/|#)[^()\s\[]*+\)"),
    re.compile(r"\[https?://[^\s\[\]]++ ([^\[\]]++)\]"),
)
_EDITED = re.compile(rf"(^|{BOX}|(?:{SIGN}|\d\)?)(?= )) ?\(edited\)\s*+$")
_WIKI_BANNER = re.compile(
    r"From \w{0,40}[Ww]iki\w{0,40}|(?:Jump to:? (?:navigation|search)[, ]*)+(?:search)?"
)
_MAILER = re.compile(r"(?:Sent from (?:my|Mail|Outlook|Yahoo)|Get Outlook for) [\w ]{1,30}\.?")


class Markup:
    """Some marks are told from words only by the rest of the text."""

    def __init__(self, text: str) -> None:
        self.tagged = _TAGGED.search(text) is not None
        self.boxes_escaped = _UNESCAPED_BOX.search(text) is None

    def lines_in(self, written: str) -> Iterator[str]:
        """One line without its markup, and with its escapes hidden. A `<br>` makes it several."""
        text = hidden(self._with_boxes(written))
        for piece in _BREAK.split(text) if self.tagged else [text]:
            yield _unmarked(self._untagged(piece))

    def _with_boxes(self, written: str) -> str:
        """An editor that saves Markdown escapes every bracket, those of the boxes too."""
        escaped = self.boxes_escaped or _ESCAPED_BOX.search(written)
        if escaped and not has_sure_box(hidden(written)):
            return _ESCAPED_MARK.sub(lambda found: found[1] or found[2], written)
        return written

    def _untagged(self, text: str) -> str:
        return re.sub(_TAG, "", _CELL.sub("\t", text), flags=re.I) if self.tagged else text


def is_mailers_line(text: str) -> bool:
    return _MAILER.fullmatch(text) is not None


def is_wikis_line(text: str) -> bool:
    """What MediaWiki puts between a page's title and its text."""
    return _WIKI_BANNER.fullmatch(text) is not None


def _unmarked(text: str) -> str:
    text = _PAGE_FURNITURE.sub("", re.sub(ENTITY, _character, text))
    for link in _LINKS:
        text = link.sub(r"\1", text)
    return _EDITED.sub(r"\1", text) if "(edited)" in text else text


def _character(entity: re.Match[str]) -> str:
    # Left to itself, `unescape` finds “&not” in “&notes;”.
    known = entity[0][1] == "#" or entity[0][1:] in html5
    return html.unescape(entity[0]) if known else entity[0]
