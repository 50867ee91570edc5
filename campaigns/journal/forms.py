from campaigns.models.journal import EntryKind, Secrecy
from heartbreaker.web.forms import Chips, Form, Line, Prose

WRITING = (
    "Type @ to mention a character or an entry. "
    "Markdown works: **bold**, *italic*, - lists, # headings."
)


class EntryForm(Form):
    name = Line("Name")
    kind = Chips("What is it?", EntryKind, initial=EntryKind.PERSON)
    secrecy = Chips("Who can read it?", Secrecy, initial=Secrecy.PUBLIC)


class NewEntryForm(EntryForm):
    text = Prose("What do you know?", rows=6, help_text=WRITING)
    field_order = ("name", "kind", "text", "secrecy")


class PassageForm(Form):
    text = Prose("Passage", required=True, rows=6, help_text=WRITING)
    secrecy = Chips("Who can read this passage?", Secrecy, initial=Secrecy.PUBLIC)
