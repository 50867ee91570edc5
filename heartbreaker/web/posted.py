"""Reads a form's fields as the types that commands take. The commands judge the values."""

import hashlib
import re
from collections.abc import Iterable
from typing import Any, TypeVar

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest

from heartbreaker.rules.errors import Invalid, Refusal
from heartbreaker.web.forms import Form, InvalidForm, is_ticked

Choice = TypeVar("Choice", bound=str)
_NUMBER = re.compile(r"-?[0-9]{1,9}")


def fingerprint(*fact: object) -> str:
    """What a form's `saw` field holds. A fact's parts are text, numbers, or lists of those."""
    return hashlib.sha256(ascii([str(part) for part in fact]).encode()).hexdigest()[:16]


class Posted:
    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.fields = request.POST if request.method == "POST" else request.GET

    def valid(self, kind: type[Form], **options: Any) -> dict[str, Any]:
        """The form's cleaned data, or a refusal with all of its errors."""
        form = kind(self.fields, self.request.FILES, **options)
        vars(self.request)["bound_form"] = form  # A refusal draws it again, for want of scripts.
        if not form.is_valid():
            raise InvalidForm(form)
        return form.cleaned_data

    def has(self, name: str) -> bool:
        return name in self.fields

    def text(self, name: str) -> str:
        return self.fields.get(name, "")

    def edited(self, name: str) -> str | None:
        """None if it still says what `was_NAME` does, so that another's change to it is kept."""
        was, now = self.fields.get(f"was_{name}"), self.text(name)
        return None if was is not None and was.splitlines() == now.splitlines() else now

    def seen(self, *names: str) -> dict[str, str]:
        """What those of the fields that were edited said before. Without names, every `was_`."""
        if not names:
            return {key[4:]: self.text(key) for key in self.fields if key.startswith("was_")}
        edited = (name for name in names if self.edited(name) is not None)
        return {name: self.text(f"was_{name}") for name in edited if self.has(f"was_{name}")}

    def require_shown(self, *fact: object) -> None:
        """Refuses if the form has any `{% saw %}`, and none of them is this fact as it is now."""
        if self.has("saw") and fingerprint(*fact) not in self.texts("saw"):
            raise _out_of_date()

    def require_shown_in_fields(self, **saved: object) -> None:
        """For what was shown in fields that can be typed in, and so is sent as it reads there."""
        for name, value in saved.items():
            words = [] if value is None else str(value).split()
            if self.has(name) and self.text(name).split() != words:
                raise _out_of_date()

    def texts(self, name: str) -> list[str]:
        return self.fields.getlist(name)

    def flag(self, name: str) -> bool:
        return is_ticked(self.text(name))

    def number(self, name: str, default: int | None = None) -> int:
        typed = self.text(name).strip()
        return default if not typed and default is not None else _number(name, typed)

    def maybe_number(self, name: str) -> int | None:
        return self.number(name) if self.text(name).strip() else None

    def numbers(self, name: str) -> list[int]:
        return [_number(name, typed.strip()) for typed in self.texts(name) if typed.strip()]

    def faces(self, name: str) -> list[int]:
        """Typed dice: "4 1 6", "4, 1, 6" and "416" read alike, as do several fields."""
        digits = re.sub(r"[\s,;.]", "", "".join(self.texts(name)))
        if not re.fullmatch("[0-9]*", digits):
            raise _invalid(name, "must be the faces rolled, such as 4 1 6")
        return [int(digit) for digit in digits]

    def choice(self, name: str, choices: Iterable[Choice]) -> Choice:
        """`choices` may be an enum of strings."""
        allowed = {str(choice): choice for choice in choices}
        if self.text(name) not in allowed:
            raise _invalid(name, f"must be one of: {', '.join(allowed)}")
        return allowed[self.text(name)]

    def file(self, name: str) -> UploadedFile | None:
        return self.request.FILES.get(name)

    def contents(self, name: str) -> bytes:
        if (upload := self.file(name)) is None:
            raise Invalid("required", "Choose a file first.", field=name)
        return b"".join(upload.chunks())


def _number(name: str, typed: str) -> int:
    if not _NUMBER.fullmatch(typed):
        raise _invalid(name, "must be a whole number")
    return int(typed)


def _out_of_date() -> Refusal:
    detail = "That was not done: it had changed since your page showed it. Look again."
    return Refusal("out_of_date", detail)


def _invalid(name: str, must: str) -> Invalid:
    label = re.sub(r"[\W\d_]+", " ", name).strip()
    return Invalid("malformed", f"The {label} {must}.", field=name)
