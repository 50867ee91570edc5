"""Markdown drops some of what is typed, without a sign. These rules show it instead."""

import re

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_block import StateBlock, paragraph, reference, table
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

TIMES = re.compile(r"(?<=[A-Za-z0-9)])\*(?=[0-9])|(?<=[0-9])\*(?=[A-Za-z(])")
"""The sign in `2d6*2`. A pair of them would be read as emphasis."""

_APOSTROPHE = re.compile(r"(?<=[A-Za-z])`(?=(?:[dmst]|ll|re|ve)\b)")
_GREATER_THAN = re.compile(r">(?:[0-9=:]|[_.]<)")
_ADDRESS = re.compile(r"https?://|mailto:|/", re.IGNORECASE)
_LABEL = re.compile(r"\[([^][]+)](:?)")
_DEFINITION = re.compile(rf"\[([^][]+)]:\s*<?(?:{_ADDRESS.pattern})", re.IGNORECASE)
_BETWEEN_CELLS = re.compile(r"(?<!\\)\|")
_LANGUAGE = re.compile(r"[a-z0-9+#-]*")


def keep_every_word(reader: MarkdownIt) -> None:
    """A plugin. The `env` of a text must hold what is `cited` in it."""
    reader.block.ruler.at("reference", _cited_reference)
    reader.block.ruler.at("table", _whole_table, {"alt": ["paragraph", "reference"]})
    reader.block.ruler.before("table", "too_deep", _too_deep)
    reader.block.ruler.before("blockquote", "greater_than", _greater_than)
    reader.core.ruler.before("inline", "signs", _signs)
    reader.inline.ruler.before("backticks", "plain_mark", _plain_mark)
    reader.validateLink = _is_address  # type: ignore[method-assign]
    for rule in (_fence_openings, _list_numbers):
        reader.core.ruler.push(rule.__name__, rule)


def cited_in(text: str) -> set[str]:
    return {normalizeReference(label) for label, colon in _LABEL.findall(text) if not colon}


def _is_address(url: str) -> bool:
    """`[Mira](whispering)` would be a link to nowhere, and show only the name."""
    return bool(_ADDRESS.match(url))


def _plain_mark(state: StateInline, silent: bool) -> bool:
    """Some keyboards make a backtick the easiest apostrophe, and two would enclose code."""
    if not (TIMES.match(state.src, state.pos) or _APOSTROPHE.match(state.src, state.pos)):
        return False
    if not silent:
        state.pending += state.src[state.pos]
    state.pos += 1
    return True


def _greater_than(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """`>4 wins` and `>:(` are not quotations."""
    found = _GREATER_THAN.match(state.src, state.bMarks[line] + state.tShift[line])
    return bool(found) and paragraph(state, line, end, silent)


def _signs(state: StateCore) -> None:
    """`+ 2` and `- 1` would get the same bullet. Dashes alone are only a list."""
    numbers = [
        (item.markup, words)
        for item, words in zip(state.tokens, state.tokens[2:], strict=False)
        if item.type == "list_item_open" and item.markup in "+-" and words.content[:1].isdigit()
    ]
    if any(sign == "+" for sign, _ in numbers):
        for sign, words in numbers:
            words.content = f"{sign} {words.content}"


def _cited_reference(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """`[Mira]: Run!` would define a link, and so vanish. Only an address that is used does."""
    found = _DEFINITION.match(state.src, state.bMarks[line] + state.tShift[line])
    label = normalizeReference(found[1]) if found else None
    is_used = label in state.env["cited"] and label not in state.env.get("references", ())
    return is_used and reference(state, line, end, silent)


def _whole_table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """The last cell of a row takes those that have no heading."""
    first = len(state.tokens)
    if not table(state, line, end, silent):
        return False
    rows: dict[int, list[Token]] = {}
    for token in state.tokens[first:]:
        if token.type == "inline" and token.map:
            rows.setdefault(token.map[0], []).append(token)
    for at, cells in rows.items():
        row = state.src[state.bMarks[at] + state.tShift[at] : state.eMarks[at]]
        extra = _BETWEEN_CELLS.split(row.strip().removeprefix("|"))[len(cells) :]
        cells[-1].content += "".join(f" | {cell.strip()}" for cell in extra if cell.strip())
    return True


def _too_deep(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """At its limit the parser skips the rest of the text. A list goes two levels at a time."""
    is_deep = state.level >= state.md.options.maxNesting - 2
    return is_deep and paragraph(state, line, end, silent)


def _fence_openings(state: StateCore) -> None:
    """What follows the opening of a block of code is taken for the name of its language."""
    for token in (each for each in state.tokens if each.type == "fence"):
        opening = token.info.strip()
        if opening and (token.markup[0] == "~" or not _LANGUAGE.fullmatch(opening)):
            token.content, token.info = f"{opening}\n{token.content}", ""


def _list_numbers(state: StateCore) -> None:
    """Years, or a die's faces, are not counted up. A number that is only repeated still is."""
    previous: dict[int, int] = {}
    for token in state.tokens:
        if token.type == "ordered_list_open":
            previous.pop(token.level + 1, None)
        elif token.type == "list_item_open" and token.info:
            number = int(token.info)
            if number - previous.get(token.level, number) not in (0, 1):
                token.attrs["value"] = number
            previous[token.level] = number
