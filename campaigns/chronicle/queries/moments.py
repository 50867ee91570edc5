"""The lines of the log that are neither a scene nor a conflict, as passages."""

from collections.abc import Iterator

from campaigns.chronicle.queries.cards import close_of
from campaigns.chronicle.queries.lines import INTERLUDE, tale_of
from campaigns.chronicle.queries.material import Material
from campaigns.chronicle.queries.passages import Form, Passage, fact
from campaigns.chronicle.telling.stories import last_words
from campaigns.chronicle.telling.voice import Span, Voice, quoted, run_on, traits
from campaigns.models.event import Event
from campaigns.models.message import Message
from heartbreaker.rules.ratings import Deed


def moment(event: Event, voice: Voice, known: Material) -> Iterator[Passage]:
    """A line whose facts are missing, or of a kind that is not known here, keeps its own words."""
    seq, people, kind = event.seq, known.about[event.seq], event.kind
    trait, deed = known.traits.get(fact(event, "trait", 0)), fact(event, "deed", "")
    if kind == "session.ended":
        return
    if message := known.messages.get(seq):
        yield _said(message, known)
    elif kind == INTERLUDE:
        yield Passage(Form.INTERLUDE, seq, (Span(event.text),), game=fact(event, "game", 0) or None)
    elif kind in ("story.ended", "story.abandoned"):
        close = close_of(event, known.conflicts.values())
        yield Passage(Form.ENDING, seq, last_words(voice, close))
    elif kind == "clock.ticked" and (omen := fact(event, "omen", "")):
        yield Passage(Form.OMEN, seq, (Span(omen),))
    elif people and kind == "story.started":
        yield Passage(Form.PROSE, seq, voice.say("began", names=voice.names(*people)))
    elif people and kind == "character.died":
        who = known.cast[people[0].id]
        yield Passage(Form.DEATH, seq, voice.say("died", who=who.name), face=who)
    elif people and kind == "character.retired":
        yield Passage(Form.PROSE, seq, voice.say("retired", who=voice.names(*people)))
    elif people and kind == "box.checked" and trait:
        tried = voice.say("tried", who=voice.names(*people), traits=traits([trait]))
        yield Passage(Form.PROSE, seq, run_on([tried, quoted(fact(event, "why", ""))]))
    elif people and kind == "nature.tested" and deed in tuple(Deed):
        key = f"{deed}.{'done' if fact(event, 'goes_through', False) else 'balked'}"
        what = fact(event, "what", "").rstrip(".")
        yield Passage(Form.PROSE, seq, voice.say(key, who=voice.names(*people), what=what))
    else:
        yield Passage(Form.PROSE, seq, (Span(tale_of(event)),))


def _said(message: Message, known: Material) -> Passage:
    if message.kind == Message.Kind.NARRATION:
        return Passage(Form.NARRATION, message.seq, markdown=message.text)
    face = known.cast.get(message.character_id or 0)
    return Passage(Form.SPEECH, message.seq, markdown=message.text, by=message.speaker, face=face)
