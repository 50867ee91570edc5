"""What is typed into a sheet or a purchase. The rules judge each field, so all faults show."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any, Self

from django import forms
from django.http import QueryDict

from characters.commands.editing import valid_burden
from heartbreaker.rules import validation
from heartbreaker.rules.sheet import Category, Item, Ratings, Sheet, Trait
from heartbreaker.rules.text import MAX_LINE, one_line
from heartbreaker.web.forms import Form, Line, Prose, Row, as_field_error, errors_beside

ITEM = "item"


class Count(forms.IntegerField):
    def __init__(self, label: str, *, required: bool = False, missing: str = "") -> None:
        messages = {
            "invalid": f"{label} must be a whole number.",
            "required": missing or f"{label} needs a number.",
        }
        widget = forms.NumberInput({"min": 0})
        super().__init__(label=label, required=required, error_messages=messages, widget=widget)


class RowName(Line):
    def tidy(self, typed: str) -> str:
        return one_line(typed, "name", required=False)


class TraitRow(Row):
    """A trait, or an item, whose traits are the rows that follow it."""

    row_category = forms.CharField(required=False)
    row_id = Count("A row’s id", required=True)
    row_name = RowName("Name", required=False)
    row_tag = forms.CharField(required=False)
    row_boxes = Count("Boxes", required=True, missing="Every trait needs a number for its boxes.")
    row_checked = Count("Checked", required=True)

    def value(self, column: str) -> Any:
        """None if it is at fault."""
        return None if f"row_{column}" in self.errors else self.cleaned_data[f"row_{column}"]

    @property
    def is_blank(self) -> bool:
        return bool(self.value("name") == "")

    def require_name(self) -> None:
        if self.is_blank:
            with errors_beside(self, "row_name"):
                one_line("", "name")

    def check_boxes(self, *, living: bool) -> None:
        category, name = self.value("category") or "", self.value("name") or "This trait"
        if (boxes := self.value("boxes")) is not None:
            with errors_beside(self, "row_boxes"):
                validation.valid_trait(Trait(category, name, boxes))
        if None not in (self.value("boxes"), checked := self.value("checked")):
            with errors_beside(self, "row_checked"):
                trait = validation.valid_trait(Trait(category, name, boxes, checked))
                if living and category == Category.LIFE:
                    validation.require_life_left(trait)


class CountsForm(Form):
    """A sheet's rows and numbers. A blank number stays as it is in `sheet`, and a row with no
    name is not there, unless the page sends `no_blanks` to have them pointed out.
    """

    good = Count("Good")
    evil = Count("Evil")
    law = Count("Law")
    chaos = Count("Chaos")
    rewards = Count("Rewards")
    burden = Count("Burden")

    def __init__(self, data: Any = None, *, sheet: Sheet, living: bool = False) -> None:
        super().__init__(data)
        self.sheet, self.living = sheet, living
        self.rows = TraitRow.all_in(data) if self.is_bound else []
        self.traits: list[TraitRow] = []
        self.items: list[tuple[TraitRow, list[TraitRow]]] = []
        if "no_blanks" in self.data:
            for name in CountsForm.base_fields:
                self.fields[name].required = name in self.data

    def clean_rewards(self) -> int:
        with as_field_error():
            return validation.valid_rewards(self.number("rewards", self.sheet.rewards))

    def clean(self) -> None:
        self._check_ratings()
        self._sort_rows()
        for item, traits in self.items:
            place = item.value("name") or "this item"
            item.require_name()
            if not traits and item.value("name"):
                with errors_beside(item, "row_name"):
                    validation.valid_item(Item(place, ()))
            _no_twins(traits, place)
        _no_twins((item for item, _ in self.items), "the Treasure")
        for key in {row.value("category") or "" for row in self.traits}:
            under = (row for row in self.traits if row.value("category") == key)
            _no_twins(under, self.sheet.category_name(key))

    def number(self, name: str, otherwise: int) -> int:
        typed: int | None = self.cleaned_data.get(name)
        return otherwise if typed is None else typed

    @property
    def ratings(self) -> Ratings:
        was = asdict(self.sheet.ratings or Ratings())
        return Ratings(**{name: self.number(name, points) for name, points in was.items()})

    def _check_ratings(self) -> None:
        """Each alone, and then their sum, which is laid beside the largest."""
        points = asdict(self.ratings)
        for name in points:
            with errors_beside(self, name):
                validation.valid_ratings(Ratings(**dict.fromkeys(points, 0) | {name: points[name]}))
        if not points.keys() & self.errors.keys():
            with errors_beside(self, max(points, key=lambda name: points[name])):
                validation.valid_ratings(self.ratings)

    def _sort_rows(self) -> None:
        for row in self.rows:
            begun = row.value("id") or (row.value("boxes") or 0) > 1
            if begun and "no_blanks" in self.data:
                row.require_name()
            if row.value("category") == ITEM:
                self.items.append((row, []))
            elif not row.is_blank:
                row.check_boxes(living=self.living)
                held = self.items and row.value("category") == Category.TREASURE
                (self.items[-1][1] if held else self.traits).append(row)
        self.items = [(item, traits) for item, traits in self.items if traits or not item.is_blank]


class SheetForm(CountsForm):
    name = Line("Name")
    notes = Prose("Notes", help_text="The whole table can read these. Keep secrets in the journal.")
    field_order = ("name",)


class CorrectionForm(SheetForm):
    reason = Line("Why (optional)", most=MAX_LINE, required=False)

    def clean_burden(self) -> int | None:
        with as_field_error():
            burden: int | None = self.cleaned_data["burden"]
            return burden and valid_burden(burden)


class PurchaseForm(Form):
    """For a new trait or a new item."""

    name = Line("Its name")


class ShareRow(Row):
    """A trait that takes a share of an item's new boxes."""

    share = RowName("Trait", required=False)

    @classmethod
    def all_in(cls, posted: QueryDict) -> list[Self]:
        rows = super().all_in(posted)
        if rows and "no_blanks" in posted and not "".join(posted.getlist("share")).strip():
            rows[0].add_error("share", forms.ValidationError("Name a trait.", "required"))
        return rows


def _no_twins(rows: Iterable[TraitRow], place: str) -> None:
    seen = set()
    for row in rows:
        if name := row.value("name"):
            if name.casefold() in seen:
                with errors_beside(row, "row_name"):
                    raise validation.named_twice(name, place)
            seen.add(name.casefold())
