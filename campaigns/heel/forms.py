from typing import Any

from campaigns.heel.commands.narration import MAX_CAPTION
from campaigns.models.heel import HeelMode
from heartbreaker.rules.heel.table import ROLES, SLIPS
from heartbreaker.web.forms import Chips, Flag, Form, Line, Prose


class NewGameForm(Form):
    mode = Chips("How will you play?", HeelMode, required=True)
    level = Chips("How well should it play?", ("easy", "hard"), initial="hard")
    role = Chips("You are the", ROLES, required=True)
    persona = Line(
        "Your persona",
        required=False,
        help_text="The name on your costume. Leave it blank for one out of a hat.",
    )
    opponent = Line(
        "Your opponent’s persona", required=False, help_text="This one can come out of the hat too."
    )
    slips_return = Flag("Put drawn slips back, so that a weakness can strike twice")


class PersonaForm(Form):
    persona = Line("Your persona")


class SlipsForm(Form):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for number in SLIPS:
            field = Line(f"Slip {number}", required=False, id=f"slip-{number}")
            field.name = "slip"
            self.fields[f"slip_{number}"] = field


class CaptionForm(Form):
    text = Prose("What you tell", most=MAX_CAPTION, rows=3)
