from django import forms

from heartbreaker.rules import categories
from heartbreaker.rules.validation import MAX_BOXES
from heartbreaker.web.forms import Form, Line, as_field_error


class CategoryForm(Form):
    name = Line("Name", most=categories.MAX_NAME)

    def clean_name(self) -> str:
        with as_field_error():
            return categories.valid_name(self.cleaned_data["name"])


class NewCategoryForm(CategoryForm):
    boxes = forms.IntegerField(
        label="Boxes", min_value=0, max_value=MAX_BOXES, initial=2, required=False
    )
