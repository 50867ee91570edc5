from functools import partial
from typing import Any

from django import forms

from campaigns.feed.commands import MAX_MESSAGE
from campaigns.feed.queries.voices import SOMEONE_ELSE, voices
from campaigns.models.campaign import Membership
from campaigns.models.message import Message
from heartbreaker.web.forms import Form, Line, Prose


class Voice(forms.ChoiceField):
    """Cleans to the arguments that ask for it. Whether it may be used is the command's to say."""

    def clean(self, value: Any) -> dict[str, Any]:
        if value == SOMEONE_ELSE:
            return {"kind": Message.Kind.SPEECH}
        if value in Message.Kind.values:
            return {"kind": Message.Kind(value)}
        return {"character": forms.IntegerField(min_value=1, required=False).clean(value)}


class WordsForm(Form):
    text = Prose("What you say", most=MAX_MESSAGE, required=True, dir="auto")


class MessageForm(WordsForm):
    voice = Voice(label="Voice", required=False)
    speaker = Line("Who speaks", required=False, placeholder="Who?", data_stays=True)

    def __init__(self, *args: Any, viewer: Membership, **options: Any) -> None:
        super().__init__(*args, **options)
        # Read only if the form is drawn.
        self.fields["voice"].widget.choices = partial(voices, viewer)
