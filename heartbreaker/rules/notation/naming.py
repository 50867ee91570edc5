"""Which of the lines around a sheet is its name, and what to say of the others."""

import re
from dataclasses import dataclass, replace

from heartbreaker.rules.notation.lines import Line, quoted
from heartbreaker.rules.notation.marks import EMOJI, plain
from heartbreaker.rules.notation.markup import is_mailers_line, is_wikis_line

MOST_TITLES = 2
NEAR = 6
"""How many lines of description may stand between a name and its traits."""

_PLAYER = r"(?:player(?:'s|’s)?(?: name)?|played by)"
_NAME = re.compile(r"(?:character(?:'s|’s)? name|character|name|pc)(?: ?[:：]| [-–—]) ?(?=.)", re.I)
_NAME_CELL = re.compile(r"character name|character|name", re.IGNORECASE)
_PLAYER_LINE = re.compile(rf"{_PLAYER}(?: ?[:：]| [-–—] )|played by ", re.IGNORECASE)
_THEN_PLAYER = re.compile(rf" ?[,;|(]? ?\b{_PLAYER} ?[:：]", re.IGNORECASE)
_NOTE = re.compile(
    rf"(?:{_PLAYER}|notes?|background|backstory|description|appearance|concept|quote|campaign"
    r"|pronouns|age|gender|race|species|class|burden|status|p\.?s\.?) ?[:：]",
    re.IGNORECASE,
)
_SMALL_WORD = re.compile("an?|and|of|the|in|on|from|de[lr]?|d[iu]|l[ae]|v[ao]n|al|bin")
_BADGE = re.compile(rf"(?:{EMOJI} ?)++(?=\w)")


@dataclass(frozen=True)
class Naming:
    name: Line
    titles: list[Line]
    warnings: list[str]


def is_note(line: Line) -> bool:
    """A remark under a label that is never a category's, such as “Notes:”."""
    return _NOTE.match(line.text) is not None


def is_sentence(line: Line) -> bool:
    words = line.text.split()
    return _ordinary_words(line) >= 2 or (
        len(words) > 1 and line.text.endswith((".", "!", "?", ",", ":"))
    )


def naming_of(words: list[Line], first_row: Line, *, midway: bool) -> Naming:
    """The name is the last line before the traits, unless that one plainly says something else."""
    place = _place_of_name(words)
    name = _name_in(words[place], first_row)
    above, below = words[:place], words[place + 1 :]
    before, after = ([line for line in side if not _is_player(line)] for side in (above, below))
    doubted = _in_doubt(words, place)
    few = len(before) <= MOST_TITLES
    if midway and few:  # Between two sheets, a title may really be a stray line of the first.
        warnings = [line.says(f"{quoted(line.text)} was read as a title.") for line in before]
    else:
        warnings = [] if few and not doubted and all(map(_is_title, before)) else left_out(before)
    if doubted:
        warnings.append(name.says(f"{quoted(name.text)} was taken as the character’s name."))
    warnings += left_out([*_beside_name(words[place]), *after])
    return Naming(name, above + below, warnings)


def left_out(lines: list[Line]) -> list[str]:
    """One remark for a stretch of text, however long it is."""
    said = [line for line in lines if not is_mailers_line(line.text)]
    if len(said) <= MOST_TITLES:
        return [
            line.says(f"{quoted(line.text)} is no part of the sheet, and was left out.")
            for line in said
        ]
    first, last = said[0], said[-1]
    return [
        f"Lines {first.number} to {last.number}: The text from {quoted(first.text)} to "
        f"{quoted(last.text)} is no part of the sheet, and was left out."
    ]


def _place_of_name(words: list[Line]) -> int:
    near = range(len(words) - 1, max(len(words) - 2 - NEAR, -1), -1)
    for place in near:
        if labelled_name(words[place]):
            return place
    for place in near:
        if not _describes(words[place], words[place - 1] if place else None):
            return place
    return next((place for place in near if not _is_player(words[place])), near[0])


def _describes(line: Line, above: Line | None) -> bool:
    labelled = line.label and above and line.follows(above)
    quotation = line.text[0] in '"“' and line.text[-1] in '"”'
    tagline = is_sentence(line) and not line.text[0].islower()
    known = _is_player(line) or is_note(line) or is_wikis_line(line.text)
    return bool(known or labelled or quotation or tagline)


def _in_doubt(words: list[Line], place: int) -> bool:
    line = words[place]
    if labelled_name(line):
        return False
    if line.text[0].isalpha() and (is_note(line) or line.text.endswith(":")):
        return True
    rival = place and line.follows(words[place - 1]) and not _describes(words[place - 1], None)
    others = words[max(place - MOST_TITLES, 0) : place]
    return (
        bool(rival)
        or any(map(_is_like_a_name, others))
        or not all(map(_is_player, words[place + 1 :]))
    )


def _is_like_a_name(line: Line) -> bool:
    return not _ordinary_words(line) and not _describes(line, None)


def _ordinary_words(line: Line) -> int:
    """Those that would have a capital in a name, and have none."""
    return sum(word[0].islower() and not _SMALL_WORD.fullmatch(word) for word in line.text.split())


def _is_title(line: Line) -> bool:
    return len(line.text.split()) <= NEAR and not re.search(r"[.!?,:]$|[:：] ", plain(line.text))


def _is_player(line: Line) -> bool:
    in_cell = len(line.cells) > 1 and re.fullmatch(_PLAYER, line.cells[0], re.IGNORECASE)
    return bool(in_cell or _PLAYER_LINE.match(line.text))


def _is_name_row(line: Line) -> bool:
    return len(line.cells) > 1 and _NAME_CELL.fullmatch(line.cells[0]) is not None


def _beside_name(line: Line) -> list[Line]:
    """Further cells may be the rest of a name that a comma has split."""
    rest = replace(line, text=" ".join(line.cells[2:]), cells=line.cells[2:])
    return [rest] if _is_name_row(line) and rest.cells and not _is_player(rest) else []


def labelled_name(line: Line) -> str | None:
    if _is_name_row(line):
        return line.cells[1]
    label = _NAME.match(line.text)
    return _THEN_PLAYER.split(line.text[label.end() :])[0] if label else None


def _name_in(line: Line, first_row: Line) -> Line:
    name = labelled_name(line) or line.text
    if first_row.form and first_row.form.decorated and (badge := _BADGE.match(name)):
        name = name[badge.end() :]
    return replace(line, text=name)
