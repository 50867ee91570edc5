from typing import Any

from django import forms

from campaigns.models.campaign import Role
from heartbreaker.rules import categories
from heartbreaker.rules.validation import MAX_BOXES
from heartbreaker.web.forms import Chips, Form, Line, as_field_error


class CategoryForm(Form):
    name = Line("Name", most=categories.MAX_NAME)

    def clean_name(self) -> str:
        with as_field_error():
            return categories.valid_name(self.cleaned_data["name"])


class NewCategoryForm(CategoryForm):
    boxes = forms.IntegerField(
        label="Boxes", min_value=0, max_value=MAX_BOXES, initial=2, required=False
    )


class CampaignForm(Form):
    name = Line("Campaign name", placeholder="The Salt Marches")


class MemberForm(Form):
    """Either field may be left out, and then stays as it is."""

    name = Line("Name at this table")
    role = Chips("Role", Role)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.is_bound:
            self.fields = {name: each for name, each in self.fields.items() if name in self.data}
