from campaigns.models.plot import Plot
from heartbreaker.web.forms import Chips, Form, Line, Prose

FATES = [Plot.Fate.DEFEATED, Plot.Fate.ESCAPED, (Plot.Fate.UNKNOWN, "Leave it untold")]


class RecollectionForm(Form):
    text = Prose(
        "What should be remembered?",
        required=True,
        help_text="What was said, or what the dice left out. The whole table reads it.",
    )


class EndingForm(Form):
    narration = Prose("What happened?", help_text="Optional. It closes the chapter, and can wait.")
    villain = Line(
        "The villain", required=False, help_text="The table reads this name if you tell their fate."
    )
    fate = Chips("What became of the villain?", FATES, initial=Plot.Fate.UNKNOWN)
