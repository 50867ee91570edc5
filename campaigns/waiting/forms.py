from datetime import timedelta, timezone
from typing import Any

from django import forms

from heartbreaker.web.forms import Form

A_DAY = 24 * 60


class EveningForm(Form):
    """`offset` is the minutes by which the GM's clock will be ahead of UTC on that date."""

    at = forms.DateTimeField(
        label="Date and time",
        widget=forms.DateTimeInput({"type": "datetime-local"}),
        error_messages={"required": "Choose a date and a time."},
    )
    offset = forms.IntegerField(
        min_value=1 - A_DAY, max_value=A_DAY - 1, required=False, widget=forms.HiddenInput
    )

    def clean(self) -> dict[str, Any]:
        zone = timezone(timedelta(minutes=self.cleaned_data.get("offset") or 0))
        at = self.cleaned_data.get("at")
        return {"at": at and at.replace(tzinfo=zone)}
