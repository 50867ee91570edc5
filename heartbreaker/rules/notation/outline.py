"""Which rows belong to which character, and which text is no part of any."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from heartbreaker.rules.errors import Invalid
from heartbreaker.rules.notation import faults
from heartbreaker.rules.notation.blocks import Block, Section, blocks_of
from heartbreaker.rules.notation.headings import USUAL_HEADINGS, Headings
from heartbreaker.rules.notation.lines import Line
from heartbreaker.rules.notation.naming import is_note, is_sentence, left_out, naming_of
from heartbreaker.rules.notation.wrapping import unwrapped
from heartbreaker.rules.sheet import Categories, Category

__all__ = ["MAX_CHARACTERS", "Outline", "Section", "outlines_of"]

MAX_CHARACTERS = 100


@dataclass
class Outline:
    name: Line
    titles: list[Line]
    sections: list[Section] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    headings: set[str | None] = field(default_factory=set)
    asides: list[Line] = field(default_factory=list)

    def has(self, heading: str | None) -> bool:
        return heading in self.headings

    def extend(self, block: Block) -> None:
        self.sections += block.sections
        self.headings |= block.headings

    def refuse(self, line: Line, categories: Categories) -> None:
        fault = faults.stray(line, categories, in_list=self.sections[-1].is_list)
        self.sections.append(Section(line, fault=fault))


def outlines_of(lines: Iterable[Line], headings: Headings = USUAL_HEADINGS) -> list[Outline]:
    """Words before a heading name a new character, unless they are a remark within a sheet."""
    categories = headings.categories
    *blocks, tail = _without_prose(blocks_of(list(unwrapped(list(lines), headings)), categories))
    if not blocks:
        detail = "There is no character here. A sheet is a name, then lines such as “Life [ ][ ]”."
        raise Invalid("no_character", detail, rule="notation")
    outlines = [_outline(blocks[0], _words(blocks[0]), categories, earlier=0)]
    for block in blocks[1:]:
        current, words = outlines[-1], _words(block)
        if not _starts_character(current, block):
            _set_aside(current, words, categories, within=True)
            current.extend(block)
            continue
        notes = _notes_on(current, words)
        last_word = words[len(notes) : -1]
        if last_word and not notes and _is_unboxed_trait(last_word[0], current.sections[-1]):
            current.refuse(last_word[0], categories)
        current.asides += notes
        outlines.append(_outline(block, words[len(notes) :], categories, earlier=len(outlines)))
    _set_aside(outlines[-1], _words(tail), categories, within=False)
    for outline in outlines:
        outline.warnings += left_out(outline.asides)
    return outlines


def _without_prose(blocks: list[Block]) -> list[Block]:
    """A page may have a heading such as “Connections” with only prose under it."""
    kept: list[Block] = []
    words: list[Line] = []
    boxed = any(section.last.text for block in blocks for section in block.sections)
    for block, following in zip(blocks, [*blocks[1:], Block()], strict=True):
        words += block.words
        bare = not any(s.last.text or s.head.words.endswith(":") for s in block.sections)
        prose = not following.words or any(map(_is_whole_sentence, following.words))
        if block.sections and boxed and bare and prose and Category.LIFE not in block.headings:
            words += [section.head.as_words for section in block.sections]
        else:
            kept.append(Block(words, block.sections))
            words = []
    return kept


def _starts_character(current: Outline, block: Block) -> bool:
    first, words = block.sections[0].head.heading, _words(block)
    repeats = first not in (None, Category.TREASURE) and current.has(first)
    if not words:
        # A line of dashes is a divider, unless a whole sheet is about to be repeated under it.
        return repeats and current.has(Category.LIFE)
    if not current.has(Category.LIFE):
        return repeats and not _are_remarks(words)
    return Category.LIFE in block.headings or repeats or not _are_remarks(words)


def _set_aside(
    outline: Outline, words: list[Line], categories: Categories, *, within: bool
) -> None:
    if not words:
        return
    lifeless = not outline.has(Category.LIFE)
    if (
        _is_unboxed_trait(words[0], outline.sections[-1])
        or (within and not _are_remarks(words))
        or (lifeless and faults.is_meant_as_life(words[0]))
    ):
        outline.refuse(words[0], categories)
    else:
        outline.asides += words


def _are_remarks(words: list[Line]) -> bool:
    unlabelled = (not line.label and is_sentence(line) for line in words)
    return is_note(words[0]) or all(unlabelled)


def _is_unboxed_trait(line: Line, section: Section) -> bool:
    if not section.is_list or is_note(line):
        return False
    return (line.follows(section.last) or line.bulleted) and not _is_whole_sentence(line)


def _is_whole_sentence(line: Line) -> bool:
    return is_sentence(line) and line.text.endswith((".", "!", "?"))


def _notes_on(outline: Outline, words: list[Line]) -> list[Line]:
    """The notes that stand right under a sheet are its own, and not the next one's."""
    notes: list[Line] = []
    for line in words[:-1]:
        if not is_note(line) or not line.follows(notes[-1] if notes else outline.sections[-1].last):
            break
        notes.append(line)
    return notes


def _outline(block: Block, words: list[Line], categories: Categories, *, earlier: int) -> Outline:
    first = block.sections[0]
    if not block.words:
        cause = "The character’s name must come first, on its own line."
        raise first.fault or first.head.error("no_name", cause)
    naming = naming_of(words or block.words[-1:], first.head, midway=bool(earlier))
    if naming.name.has_boxes:
        raise faults.misplaced(naming.name, categories)
    if earlier == MAX_CHARACTERS:
        cause = f"A file may hold at most {MAX_CHARACTERS} characters."
        raise naming.name.error("too_many_characters", cause)
    outline = Outline(naming.name, naming.titles, warnings=naming.warnings)
    outline.extend(block)
    return outline


def _words(block: Block) -> list[Line]:
    return [line for line in block.words if not line.is_ornament]
