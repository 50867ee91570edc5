"""A campaign's own categories: what they may be called, and the keys that they are given."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from itertools import count

from heartbreaker.rules.errors import Invalid
from heartbreaker.rules.notation.headings import RESERVED, folded
from heartbreaker.rules.ruleset import SUGGESTED_BUDGET, Ruleset
from heartbreaker.rules.sheet import (
    USUAL,
    Categories,
    Category,
    NamedCategory,
    Sheet,
    category_of,
    total_boxes,
)
from heartbreaker.rules.text import one_line
from heartbreaker.rules.validation import MAX_BOXES

MAX_OWN = 20
MAX_KEPT = 200
MAX_NAME = 60
MAX_KEY = 24

_PUNCTUATION = " '’-&/,.()+!?\u200c\u200d"
_NOT_KEYS = {*RESERVED.values(), "item"}
_KEY = re.compile(rf"[^\W\d_]\w{{0,{MAX_KEY - 1}}}")


def is_key(key: object) -> bool:
    return isinstance(key, str) and key == key.casefold() and _KEY.fullmatch(key) is not None


def valid_name(name: str) -> str:
    """It must read as a heading in the notation, with no escapes."""
    try:
        name = one_line(name, "category_name", most=MAX_NAME)
    except Invalid as problem:
        raise _invalid(problem.detail) from problem
    plain = all(c in _PUNCTUATION or unicodedata.category(c)[0] in "LMN" for c in name)
    if not plain or not name[0].isalpha() or "''" in name or " -" in name:
        raise _invalid(
            f"“{name}” cannot head a row of a sheet. Start with a letter, and use words."
        )
    if folded(name) in RESERVED or re.match(r"(?i)treasures? ?\(|li(fe|ves) ?[\d(x]", name):
        raise _invalid(f"Every sheet has a row like “{name}” already. Choose another name.")
    return name


def listed(value: object, current: Ruleset) -> Categories:
    """From `[{key, name}]`. One without a key is new, or comes back if it once had that name."""
    if not isinstance(value, list | tuple) or len(value) > MAX_KEPT:
        raise _invalid("The categories must be a list, each with a name.")
    entries = [_entry(each) for each in value]
    given = [key for key, _ in entries if key]
    if len(set(given)) < len(given):
        raise _invalid("Each category needs a key of its own.")
    known = {folded(each.name): each.key for each in (*USUAL, *reversed(current.known_categories))}
    in_use = {each.key for each in current.known_categories}
    taken, named = set(given), []
    for key, name in entries:
        had = known.get(folded(name))
        chosen = key or (had if had not in taken else None) or new_key(name, taken | in_use)
        taken.add(chosen)
        named.append(NamedCategory(chosen, name))
    return tuple(named)


def offering(ruleset: Ruleset, categories: Categories) -> Ruleset:
    """With these on offer. Those that go keep their names, for the sheets that still have them."""
    _require_distinct(categories)
    if sum(not isinstance(category_of(each.key), Category) for each in categories) > MAX_OWN:
        raise _invalid(f"A campaign has at most {MAX_OWN} categories of its own.")
    had = SUGGESTED_BUDGET | ruleset.budget
    budget = {key: had.get(key, 0) for key in (*(c.key for c in categories), Category.LIFE.value)}
    changed = replace(ruleset, categories=categories, budget=budget)
    return keeping(changed, ruleset.categories)


def adding(ruleset: Ruleset, names: Iterable[str]) -> Ruleset:
    """With these after the others. One that is on offer already stays where it is."""
    entries = {folded(each.name): asdict(each) for each in ruleset.categories}
    for name in names:
        entries.setdefault(folded(name), {"name": name})
    return offering(ruleset, listed(list(entries.values()), ruleset))


def adding_for(ruleset: Ruleset, names: Iterable[str], sheets: Sequence[Sheet]) -> Ruleset:
    """With those of the names that the sheets use, each with the most boxes that one gives it."""
    wider = adding(ruleset, names)
    new = wider.categories[len(ruleset.categories) :]
    boxes = {c.key: max((total_boxes(s.under(c.key)) for s in sheets), default=0) for c in new}
    changed = offering(ruleset, (*ruleset.categories, *(each for each in new if boxes[each.key])))
    budget = {key: min(count, MAX_BOXES) for key, count in boxes.items() if count}
    return replace(changed, budget=changed.budget | budget)


def copied(source: Ruleset, own: Ruleset, needed: Collection[str]) -> Ruleset:
    """The source's options for a campaign that has `own`, and cannot lose the `needed` keys."""
    _, keys = making_room(own, source.categories, offer=False)
    taken = [replace(each, key=keys.get(each.key, each.key)) for each in source.categories]
    lacking = set(needed) - {each.key for each in taken}
    listed = (*taken, *(each for each in own.categories if each.key in lacking))
    budget = own.budget | {keys.get(key, key): boxes for key, boxes in source.budget.items()}
    kept = own.kept_categories
    return offering(
        replace(source, categories=own.categories, kept_categories=kept, budget=budget), listed
    )


def keeping(ruleset: Ruleset, more: Iterable[NamedCategory]) -> Ruleset:
    """Knowing the names of these too, without offering them."""
    offered = {each.key for each in ruleset.categories}
    named = {each.key: each for each in (*ruleset.kept_categories, *more)}
    kept = [each for each in named.values() if each.key not in offered and each not in USUAL]
    return replace(ruleset, kept_categories=tuple(kept[-MAX_KEPT:]))


def making_room(
    ruleset: Ruleset, brought: Categories, *, offer: bool
) -> tuple[Ruleset, dict[str, str]]:
    """For a sheet from elsewhere: the ruleset, and the keys of those known here by their names."""
    known = {folded(each.name): each.key for each in reversed(ruleset.known_categories)}
    used = {each.key for each in brought}
    keys, new = {}, []
    for each in brought:
        same = known.get(folded(each.name))
        if each.key in known.values():
            continue
        if same and same not in used:
            keys[each.key] = same
            used.add(same)
        else:
            new.append(each)
    if offer:
        with suppress(Invalid):  # With no room on offer, they are still kept.
            return offering(ruleset, (*ruleset.categories, *new)), keys
    return keeping(ruleset, new), keys


def new_key(name: str, taken: Collection[str]) -> str:
    stem = "_".join(re.findall(r"[^\W_]+", name.replace("&", " and ").casefold()))[:MAX_KEY]
    stem = stem if is_key(stem) else "category"
    numbered = (f"{stem[: MAX_KEY - 5]}_{number}" if number > 1 else stem for number in count(1))
    return next(key for key in numbered if key not in taken and key not in _NOT_KEYS)


def _entry(value: object) -> tuple[str | None, str]:
    if not isinstance(value, Mapping) or not isinstance(value.get("name"), str):
        raise _invalid("The categories must be a list, each with a name.")
    key = value.get("key")
    if key is not None and (not is_key(key) or key in _NOT_KEYS):
        raise _invalid(
            f"A category’s key is a word in small letters, of at most {MAX_KEY} characters, "
            "other than life, treasure, item, ratings and rewards."
        )
    return key, valid_name(value["name"])


def _require_distinct(categories: Categories) -> None:
    seen = set()
    for each in categories:
        if folded(each.name) in seen:
            raise _invalid(f"There is already a category called “{each.name}”.")
        seen.add(folded(each.name))


def _invalid(detail: str) -> Invalid:
    return Invalid("bad_option", detail, rule="options", field="categories")
