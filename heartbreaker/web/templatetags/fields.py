from collections.abc import Iterable
from copy import copy, deepcopy
from typing import Any

from django import template
from django.forms import BoundField, ChoiceField

from heartbreaker.rules.text import MAX_LINE, MAX_NAME
from heartbreaker.web.forms import labelled
from heartbreaker.web.templatetags.constants import constant_tag

register = template.Library()


@constant_tag(register)
def limit(of: str) -> str:
    """The `maxlength` of a box whose text is not saved, such as a search."""
    return str({"name": MAX_NAME, "line": MAX_LINE}[of])


@register.inclusion_tag("web/field.html")
def field(
    bound: BoundField,
    label: str | None = None,
    help: str | None = None,
    bare: bool = False,
    **changes: Any,
) -> dict[str, Any]:
    """A form's field with its label, help and errors: `{% field form.name value=entry.name %}`.

    `value` and `choices` let one form serve many rows. `bare` draws the control alone, named for
    screen readers. Every other keyword is an attribute of the control.
    """
    label = str(bound.label) if label is None else label
    attrs = {
        "aria_required": "true"
        if bound.field.required and bound.widget_type != "radioselect"
        else False,
        "aria_label": bare and label,
    }
    return {
        "field": _changed(bound, **attrs | changes),
        "label": label,
        "help": bound.help_text if help is None else help,
        "bare": bare,
    }


def _changed(
    bound: BoundField, value: Any = None, choices: Iterable[Any] | None = None, **attrs: Any
) -> BoundField:
    form, own = copy(bound.form), deepcopy(bound.field)
    if value is not None:
        form.initial = {bound.name: value}
    if choices is not None and isinstance(own, ChoiceField):
        own.choices = labelled(choices)
    own.widget.attrs.update({name.replace("_", "-"): given for name, given in attrs.items()})
    return BoundField(form, own, bound.name)
