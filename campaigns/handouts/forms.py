from collections.abc import Sequence
from typing import Any

from django import forms

from heartbreaker.web.forms import Form, Line


class PictureForm(Form):
    image = forms.FileField(
        label="A map, a letter, a face",
        widget=forms.FileInput({"accept": "image/*"}),
        error_messages={"required": "Choose a picture first."},
    )
    title = Line("What to call it", required=False)


class EntryForm(Form):
    entry = forms.IntegerField(
        label="An entry of the journal",
        help_text="Its secret passages are never shown.",
        widget=forms.Select({"data-unlisted": "An entry that has gone"}),
    )
    reveal = forms.BooleanField(
        label="If it is a secret entry, let everyone read it", required=False
    )

    def __init__(self, *args: Any, entries: Sequence[tuple[int, str]] = (), **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["entry"].widget.choices = entries
