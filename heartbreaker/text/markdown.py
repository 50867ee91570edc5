"""Markdown to HTML that is safe to put in a page: no raw HTML, no images, no scripts in links."""

import re
from dataclasses import dataclass
from html import unescape

import nh3
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

from heartbreaker.text.mentions import Names

_TAGS = (
    "a blockquote br code em h2 h3 h4 h5 h6 hr li ol p pre s strong table tbody td th thead tr ul"
)
_CLEANER = nh3.Cleaner(
    tags=set(_TAGS.split()),
    attributes={"a": {"href"}, "ol": {"start"}},
    allowed_classes={"a": {"mention"}},
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow noopener noreferrer",
)


@dataclass(frozen=True)
class Link:
    name: str
    url: str


def render(text: str, mentions: Names[Link] | None = None, *, top_heading: int = 2) -> str:
    return _CLEANER.clean(_MARKDOWN.render(text, {"mentions": mentions, "top": top_heading}))


def plain(text: str) -> str:
    """The words alone, for an excerpt."""
    return " ".join(unescape(re.sub("<[^>]*>", "", render(text))).split())


def escape(text: str) -> str:
    """A line that a Markdown reader, Obsidian among them, will show just as it is."""
    escaped = re.sub(r"[\\`*_\[\]<>#|~$^]|==|%%|&(?=\w+;)|^[-+=]", r"\\\g<0>", text)
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", escaped)


def _mention(state: StateInline, silent: bool) -> bool:
    names: Names[Link] | None = state.env["mentions"]
    found = names.at(state.src, state.pos) if names and not state.linkLevel else None
    if not found or found.end > state.posMax:
        return False
    if not silent:
        state.push("link_open", "a", 1).attrs = {"href": found.target.url, "class": "mention"}
        state.push("text", "", 0).content = found.target.name
        state.push("link_close", "a", -1)
    state.pos = found.end
    return True


def _fit_headings(state: StateCore) -> None:
    """Whatever levels were typed, they carry on from the page's own without skipping one."""
    above: list[str] = []
    for token in state.tokens:
        if token.type == "heading_open":
            above = [tag for tag in above if tag < token.tag] + [token.tag]
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(6, state.env['top'] + len(above) - 1)}"


_MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True})
_MARKDOWN.enable(["table", "strikethrough"]).disable("image")
_MARKDOWN.inline.ruler.push("mention", _mention)
_MARKDOWN.core.ruler.push("fit_headings", _fit_headings)
