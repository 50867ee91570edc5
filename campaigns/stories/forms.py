"""The forms of a story: its frame, plot, scenes and encounters, and a campaign's prompts."""

from django import forms

from campaigns.stories.commands.encounters import MAX_PLANNED
from campaigns.stories.commands.plots import MAX_PART
from campaigns.stories.commands.prompts import MAX_PROMPT
from heartbreaker.rules.prep.kinds import Danger, StoryKind
from heartbreaker.seed_data.stories import storybook
from heartbreaker.web.forms import Chips, Form, Line, Prose, labelled


class FrameForm(Form):
    title = Line("Title", placeholder="The Drowned Bell")
    setting = Prose(
        "Setting",
        rows=2,
        placeholder="A flooded abbey on the salt marshes",
        help_text="Where and when.",
    )
    premise = Prose(
        "Premise",
        rows=3,
        placeholder="The Grey Abbot has raised the sunken bell, and the drowned are answering.",
        help_text="What is wrong, and why it cannot wait. A draft builds on any names here.",
    )


class PlotForm(Form):
    kind = forms.ChoiceField(label="Kind", choices=labelled(StoryKind), required=False)
    terrain = forms.ChoiceField(
        label="Terrain", choices=lambda: labelled(storybook().terrains), required=False
    )
    villain = Line("Villain", required=False, list="villains")
    place = Line("Place", required=False, list="places")
    servants = Line("Servants", required=False)
    prize = Line("At the heart of it", required=False)
    aim = Prose("Aim", most=MAX_PART, rows=3)
    secret = Prose("Secret", most=MAX_PART, rows=4)
    doom_1 = Prose("First step of the doom", most=MAX_PART, rows=2)
    doom_2 = Prose("Second step of the doom", most=MAX_PART, rows=2)
    doom_3 = Prose("Last step of the doom", most=MAX_PART, rows=2)
    notes = Prose("Your notes", rows=3)


class DraftForm(Form):
    danger = Chips("Danger", Danger)
    scenes = forms.IntegerField(label="Scenes", required=False)


class SceneForm(Form):
    title = Line("Title", required=False)
    foe = Line("Against", required=False, placeholder="the toll-keepers")
    spot = Line("Where", required=False, placeholder="a rope bridge")
    notes = Prose("Read aloud", rows=6, help_text="Markdown works, and @ links to the journal.")
    stakes = Prose("At stake", rows=2)
    secrets = Prose("Secrets", rows=4)
    clue = Prose("Clue, if they win", rows=2)
    loss = Prose("If they lose", rows=2)
    won = Prose("As the chronicle tells a win", rows=2)
    lost = Prose("As the chronicle tells a loss", rows=2)


class EncounterForm(Form):
    title = Line("Title", required=False)
    stones = forms.IntegerField(label="Stones", required=False, min_value=0, max_value=MAX_PLANNED)
    notes = Prose("Notes", help_text="Markdown works, and @ links to the journal.")


class PromptForm(Form):
    title = Line("Title", placeholder="The Salt Tax")
    text = Prose(
        "Text",
        most=MAX_PROMPT,
        required=True,
        placeholder="The tax collectors of {place} have heard about “{trait}”, and want {who}.",
        help_text="These are filled in: {who} and {trait}, and for Treasure {item}; the frame’s"
        " {setting} and {premise}; the plot’s {villain}, {servants}, {place} and {prize}; and the"
        " scene’s {foe}, {spot}, {bystander} and {thing}.",
    )
