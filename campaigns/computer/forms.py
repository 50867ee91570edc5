from typing import Any

from django import forms

from heartbreaker.rules.computer_gm import Likelihood
from heartbreaker.rules.prep.kinds import Danger
from heartbreaker.rules.text import MAX_LINE
from heartbreaker.seed_data.characters import ready_made
from heartbreaker.web.forms import Chips, Form, Line, Prose


class PlayForm(Form):
    """A `frame` that was offered is its title and its premise, on two lines. Typed ones win."""

    character = forms.ChoiceField(choices=lambda: [(k, k) for k in ready_made()], required=False)
    frame = Prose("Story")
    title = Line("Title", required=False, placeholder="The Drowned Bell")
    premise = Prose(
        "Premise",
        rows=3,
        placeholder="We go down into the Sunken Abbey to silence the Grey Abbot’s bell.",
        help_text="Name a place and a villain, and the computer builds on them.",
    )
    danger = Chips("Danger", Danger, initial=Danger.FAIR)

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        title, _, premise = typed.pop("frame", "").partition("\n")
        if typed.get("premise") or typed.get("title"):
            title, premise = typed.get("title") or "A story of our own", typed.get("premise", "")
        if not title:
            self.add_error("premise", "Choose a story, or write a premise of your own.")
        taken = ready_made().get(typed.pop("character", ""))
        danger = typed.get("danger") or Danger.FAIR
        return {
            "title": title,
            "premise": premise,
            "danger": danger,
            "sheet": taken and taken.sheet,
        }


class QuestionForm(Form):
    question = Line(
        "A yes-or-no question", most=MAX_LINE, placeholder="Is there a back door?", data_prose=""
    )
    likelihood = Chips("A yes is", Likelihood, initial=Likelihood.EVEN)
