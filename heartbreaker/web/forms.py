"""Django forms whose limits and complaints are the rules' own.

A view draws a form's fields with `{% field %}`, and reads them with `Posted.valid`.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import zip_longest
from typing import Any, Self

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.http import QueryDict

from heartbreaker.rules import text
from heartbreaker.rules.errors import Invalid, Problem


class Form(forms.Form):
    # A browser stops at the first empty field. The server names every error at once.
    use_required_attribute = False

    def __init__(self, *args: Any, **options: Any) -> None:
        # A label wraps its field, so a page can hold the same form many times.
        super().__init__(*args, **{"auto_id": False, **options})
        for name, field in self.fields.items():
            if isinstance(field, Line):
                field.name = name


class Row(Form):
    """One of many that post the same names, so that a page can add and remove them freely.

    Its errors are for `NAME[INDEX]`: that one of the page's fields of that name.
    """

    index: int | None = None

    @classmethod
    def all_in(cls, posted: QueryDict) -> list[Self]:
        rows = []
        for index, values in enumerate(zip_longest(*map(posted.getlist, cls.base_fields))):
            names = (f"{name}[{index}]" for name in cls.base_fields)
            rows.append(cls(dict(zip(names, values, strict=True))))
            rows[-1].index = index
        return rows

    def add_prefix(self, field_name: str) -> str:
        return field_name if self.index is None else f"{field_name}[{self.index}]"


class InvalidForm(Invalid):
    """Stands for the first error of a form and its rows, and holds them all as `problems`."""

    def __init__(self, form: forms.BaseForm, *rows: Row) -> None:
        self.problems: list[Problem] = [
            Invalid(
                error.code or "malformed",
                " ".join(error.messages),
                field=None if name == NON_FIELD_ERRORS else part.add_prefix(name),
            )
            for part in (form, *rows)
            for name, errors in part.errors.as_data().items()
            for error in errors
        ]
        first = self.problems[0]
        super().__init__(first.code, first.detail, field=first.field)


def require_valid(form: Form, *rows: Row) -> None:
    if any(part.errors for part in (form, *rows)):
        raise InvalidForm(form, *rows)


@contextmanager
def errors_beside(form: Form, name: str) -> Iterator[None]:
    """Lets a check of several fields ask the rules, and go on to the next."""
    try:
        yield
    except Invalid as problem:
        form.add_error(name, ValidationError(problem.detail, problem.code))


@contextmanager
def as_field_error() -> Iterator[None]:
    """Lets a field, or a form's `clean_NAME`, ask the rules."""
    try:
        yield
    except Invalid as problem:
        raise ValidationError(problem.detail, problem.code) from None


class Line(forms.Field):
    """A name or a short remark. Other keywords are the input's attributes.

    The box has no `maxlength`, which would cut a long paste short in silence.
    """

    name = "text"

    def __init__(
        self,
        label: str,
        *,
        most: int = text.MAX_NAME,
        required: bool = True,
        help_text: str = "",
        **attrs: Any,
    ) -> None:
        self.most = most
        attrs = {name.replace("_", "-"): value for name, value in attrs.items()}
        widget = self.make_widget({"autocomplete": "off", **attrs})
        super().__init__(label=label, required=required, help_text=help_text, widget=widget)

    def make_widget(self, attrs: dict[str, Any]) -> forms.Widget:
        return forms.TextInput(attrs)

    def tidy(self, typed: str) -> str:
        return text.one_line(typed, self.name, most=self.most, required=self.required)

    def to_python(self, value: str | None) -> str:
        with as_field_error():
            return self.tidy(value or "")


class Prose(Line):
    """Several lines."""

    def __init__(
        self, label: str, *, most: int = text.MAX_PROSE, required: bool = False, **options: Any
    ) -> None:
        super().__init__(label, most=most, required=required, **options)

    def make_widget(self, attrs: dict[str, Any]) -> forms.Widget:
        return forms.Textarea({"rows": 4, **attrs})

    def tidy(self, typed: str) -> str:
        return text.prose(typed, self.name, most=self.most, required=self.required)


class Flag(forms.BooleanField):
    """A checkbox. A script that says "0", "off" or "no" means that it is not ticked."""

    def __init__(self, label: str, **options: Any) -> None:
        super().__init__(label=label, required=False, widget=Checkbox, **options)


class Checkbox(forms.CheckboxInput):
    def value_from_datadict(self, data: Any, files: Any, name: str) -> bool:
        return is_ticked(data.get(name, ""))


def is_ticked(sent: str) -> bool:
    return sent.lower() not in {"", "0", "false", "off", "no"}


class Chips(forms.ChoiceField):
    """One of an enum's members, or of (value, label) pairs. Left out, it is None."""

    widget = forms.RadioSelect

    def __init__(
        self, label: str, choices: Iterable[Any], *, required: bool = False, **options: Any
    ) -> None:
        pairs = labelled(choices)
        self.values = {str(value): value for value, _ in pairs}
        super().__init__(label=label, choices=pairs, required=required, **options)

    def clean(self, value: Any) -> Any:
        return self.values.get(super().clean(value))


def labelled(choices: Iterable[Any]) -> list[tuple[Any, str]]:
    return [
        each if isinstance(each, tuple) else (each, getattr(each, "label", str(each).capitalize()))
        for each in choices
    ]
