"""Sheets for tests, written in the notation, with ids as a database would give them."""

from dataclasses import replace
from itertools import count

from heartbreaker.resources import SEEDS
from heartbreaker.rules import notation

STORMAN_TEXT = (SEEDS / "sheets" / "storman.txt").read_text(encoding="utf-8")
PARTY_TEXT = (SEEDS / "sheets" / "party.txt").read_text(encoding="utf-8")


def numbered(unsaved):
    ids = count(1)

    def traits(of):
        return tuple(replace(trait, id=next(ids)) for trait in of.traits)

    own = traits(unsaved)
    items = tuple(replace(item, traits=traits(item), id=next(ids)) for item in unsaved.items)
    return replace(unsaved, traits=own, items=items)


def sheet(text):
    (reading,) = notation.read(text)
    return numbered(reading.sheet)


def trait(of, name):
    return next(each for each in of.all_traits if each.name == name)


def edited(of, named, **fields):
    """The sheet with one trait changed, or removed if no field is given."""

    def traits(holder):
        kept = [each for each in holder.traits if fields or each.name != named]
        return tuple(replace(each, **fields) if each.name == named else each for each in kept)

    items = tuple(replace(item, traits=traits(item)) for item in of.items)
    return replace(of, traits=traits(of), items=items)


STORMAN = sheet(STORMAN_TEXT)
YSOLDE, BJORN = (numbered(reading.sheet) for reading in notation.read(PARTY_TEXT))
