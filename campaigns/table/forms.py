"""What the GM types at the table."""

from campaigns.table.commands.opening import Opposition
from heartbreaker.rules.errors import Invalid
from heartbreaker.rules.text import MAX_LINE
from heartbreaker.rules.wording import counted
from heartbreaker.web.forms import Form, Line, Prose
from heartbreaker.web.posted import Posted

NO_STONES = "0"


class OpeningForm(Form):
    foe = Line("The foe", required=False)
    title = Line("Title", required=False)
    stakes = Line("At stake", most=MAX_LINE, required=False)


class NatureForm(Form):
    what = Line("What they attempt (optional)", most=MAX_LINE, required=False, data_prose="")
    attempt = Line("Faces for the attempt", required=False, inputmode="numeric")
    against = Line("Faces against it", required=False, inputmode="numeric")


class EndingForm(Form):
    """Of a conflict, or of a life."""

    narration = Prose("What happened? (optional)", rows=3)


def oppositions(posted: Posted) -> list[Opposition]:
    """Each ticked `character` has its own `stones-ID`, or `dice-ID` when faces are typed in."""
    ticked = posted.numbers("character")
    for name in posted.fields:
        kind, _, pk = name.partition("-")
        if kind in {"stones", "dice"} and pk not in map(str, ticked) and posted.text(name).strip():
            detail = "This character is not ticked. Tick them, or clear what is typed beside them."
            raise Invalid("not_ticked", detail, field=name)
    return [opposition(posted, pk, f"-{pk}") for pk in ticked]


def opposition(posted: Posted, character: int, suffix: str = "") -> Opposition:
    """Typed faces say by themselves how many stones they are."""
    typed, stones = posted.text(f"dice{suffix}").strip(), f"stones{suffix}"
    if not typed and (planned := posted.number(f"planned{suffix}", 0)):
        detail = f"You planned {counted(planned, 'stone')}. Type their faces, or 0 for no stones."
        raise Invalid("no_faces", detail, field=f"dice{suffix}")
    if not typed and suffix and posted.has(f"dice{suffix}") and not posted.has(stones):
        detail = "Type the faces rolled, or 0 for no stones."
        raise Invalid("no_faces", detail, field=f"dice{suffix}")
    if posted.has(stones) and not posted.text(stones).strip():
        raise Invalid("no_stones", "Say how many stones, even if it is 0.", field=stones)
    faces = [] if typed == NO_STONES else posted.faces(f"dice{suffix}")
    return Opposition(character, posted.number(stones, len(faces)), faces)
