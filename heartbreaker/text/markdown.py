"""Markdown to HTML that is safe to put in a page: no raw HTML, no images, no scripts in links."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from html import escape as escape_html
from html import unescape
from itertools import pairwise
from threading import Lock

import nh3
from cachetools import LRUCache, cached
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.tasklists import tasklists_plugin

from heartbreaker.rules.text import MAX_PROSE
from heartbreaker.text.keeping import cited_in, keep_every_word
from heartbreaker.text.mentions import Names

MAX_CELLS = 5000
"""In all the tables of one text. Short rows are filled out, so a few bytes could make millions."""

KEPT = 16_000_000
"""Characters of HTML. A text that is all marks takes 15 times as long as prose, but only once."""

_BLOCKS = {"blockquote", "h2", "h3", "h4", "h5", "h6", "ol", "p", "table", "ul"}
_OTHER_TAGS = "a br code div em hr input label li pre s strong tbody td th thead tr"
_ALIGNED = {"align-left", "align-center", "align-right"}
_CLEANER = nh3.Cleaner(
    tags=_BLOCKS | set(_OTHER_TAGS.split()),
    attributes={
        **{tag: {"dir"} for tag in _BLOCKS},
        "a": {"href", "title"},
        "div": {"tabindex"},
        "input": {"type", "checked", "disabled"},
        "li": {"value"},
        "ol": {"start", "dir"},
    },
    allowed_classes={
        "a": {"mention"},
        "div": {"scrolls"},
        "li": {"task-list-item"},
        "td": _ALIGNED,
        "th": _ALIGNED,
    },
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow noopener noreferrer",
)
_TAG = re.compile(r'<(/?\w+)(?:"[^"]*"|[^">])*>')
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


@dataclass(frozen=True)
class Link:
    name: str
    url: str


def render(text: str, mentions: Names[Link] | None = None, *, top_heading: int = 2) -> str:
    """Its cost and its length stay in proportion to the text, whatever that holds."""
    if len(text) > 2 * MAX_PROSE:  # Only an import brings so much.
        return f'<p class="typed">{escape_html(text)}</p>'
    links = {found.label: found.target for found in mentions.find(text)} if mentions else {}
    return _render(text, links, top_heading)


@cached(
    LRUCache(KEPT, getsizeof=lambda html: len(html) + 200),
    key=lambda *given: sha256(ascii(given).encode()).digest(),
    lock=Lock(),
)
def _render(text: str, links: dict[str, Link], top_heading: int) -> str:
    reader = _MARKDOWN if _most_cells(text) <= MAX_CELLS else _WITHOUT_TABLES
    mentions = Names(links) if links else None
    env = {"mentions": mentions, "top": top_heading, "cited": cited_in(text)}
    return _CLEANER.clean(reader.render(text, env))


def plain(text: str) -> str:
    """The words for an excerpt, with the numbers, ticks and strokes that change their sense."""
    numbers: list[int | None] = []  # The next of each open list.

    def mark(tag: re.Match[str]) -> str:
        given = re.search(r'(?:start|value)="(\d+)"', tag[0])
        match tag[1]:
            case "ol":
                numbers.append(int(given[1]) if given else 1)
            case "ul":
                numbers.append(None)
            case "/ol" | "/ul":
                numbers.pop()
            case "li" if numbers[-1] is not None:
                number = int(given[1]) if given else numbers[-1]
                numbers[-1] = number + 1
                return f"{number}. "
            case "input":
                return "☑" if "checked" in tag[0] else "☐"
            case "s" | "/s":
                return "~~"
        return ""

    return " ".join(unescape(_TAG.sub(mark, render(text))).split())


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


def _most_cells(text: str) -> int:
    """An upper bound: no table passes a blank line, or is wider than its widest line."""
    blocks = (block.split("\n") for block in re.split(r"\n[ \t]*\n", re.sub("\r\n?", "\n", text)))
    return sum(len(lines) * max(line.count("|") for line in lines) for lines in blocks)


def _inlines(state: StateCore) -> Iterator[list[Token]]:
    return (token.children for token in state.tokens if token.children)


def _images_as_links(state: StateCore) -> None:
    """Nothing loads from another host. With images off, `![a](b)` is read as "!" and a link."""
    for tokens in _inlines(state):
        for before, token in pairwise(tokens):
            bracketed = token.type == "link_open" and not token.markup
            if bracketed and before.type == "text" and "class" not in token.attrs:
                before.content = before.content.removesuffix("!")


def _bound_links(state: StateCore) -> None:
    """One long address, defined once, can be used thousands of times."""
    left = 10 * len(state.src) + 2000
    for tokens in _inlines(state):
        for at, token in enumerate(tokens):
            if token.type == "link_open":
                address = str(token.attrs["href"])
                left -= len(address) + len(str(token.attrs.get("title", "")))
                if left < 0:
                    token.attrs = {}
                elif tokens[at + 1].type == "link_close":
                    tokens.insert(at + 1, Token("text", "", 0, content=address))


def _lay_out(state: StateCore) -> None:
    """By class and attribute, since the pages allow no inline style."""
    has_direction = bool(_RIGHT_TO_LEFT.search(state.src))
    laid_out = []
    for token in state.tokens:
        if style := token.attrs.pop("style", ""):
            token.attrs["class"] = f"align-{str(style).removeprefix('text-align:')}"
        if has_direction and token.nesting == 1 and token.tag in _BLOCKS and not token.level:
            token.attrs["dir"] = "auto"
        if token.type == "table_open":
            laid_out.append(
                Token("html_block", "", 0, content='<div class="scrolls" tabindex="0">')
            )
        laid_out.append(token)
        if token.type == "table_close":
            laid_out.append(Token("html_block", "", 0, content="</div>"))
    state.tokens = laid_out


def _reader(*extras: str) -> MarkdownIt:
    reader = MarkdownIt("commonmark", {"html": False, "breaks": True, "linkify": True})
    reader.enable(["strikethrough", "linkify", *extras]).disable("image")
    reader.use(tasklists_plugin, label=True)
    assert reader.linkify
    reader.linkify.set({"fuzzy_link": False, "fuzzy_email": False})  # "notes.md" is no address.
    reader.use(keep_every_word)
    reader.inline.ruler.push("mention", _mention)
    reader.core.ruler.before("text_join", "images_as_links", _images_as_links)
    for rule in (_bound_links, _fit_headings, _lay_out):
        reader.core.ruler.push(rule.__name__, rule)
    return reader


_MARKDOWN, _WITHOUT_TABLES = _reader("table"), _reader()
