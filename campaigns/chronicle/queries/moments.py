"""The lines of the log that are neither a scene nor a conflict, as passages."""

from collections.abc import Iterator

from campaigns.chronicle.queries.cards import ENDINGS, close_of
from campaigns.chronicle.queries.lines import INTERLUDE, tale_of
from campaigns.chronicle.queries.material import Material
from campaigns.chronicle.queries.passages import Form, Passage, fact
from campaigns.chronicle.telling.facts import Person
from campaigns.chronicle.telling.stories import last_words
from campaigns.chronicle.telling.voice import Span, Voice, Words, quoted, run_on, traits
from campaigns.models.event import Event
from campaigns.models.message import Message
from heartbreaker.rules.ratings import Deed
from heartbreaker.rules.sheet import Category


def moment(event: Event, voice: Voice, known: Material) -> Iterator[Passage]:
    """A line whose facts are missing, or of a kind that is not known here, keeps its own words."""
    seq, people, kind = event.seq, known.about[event.seq], event.kind
    why = quoted(fact(event, "why", ""))
    if message := known.messages.get(seq):
        yield _said(message, known)
    elif kind == INTERLUDE:
        yield Passage(Form.INTERLUDE, seq, (Span(event.text),), game=fact(event, "game", 0) or None)
    elif kind in ENDINGS:
        close = close_of(event, known.conflicts.values())
        yield Passage(Form.ENDING, seq, last_words(voice, close))
    elif kind == "clock.ticked":
        yield from _tick(event)
    elif people and kind == "character.died":
        who = known.cast[people[0].id]
        yield Passage(Form.DEATH, seq, run_on([voice.say("died", who=who.name), why]), face=who)
    elif people and (told := _deed(event, people, voice, known)):
        yield Passage(Form.PROSE, seq, run_on([told, why]))
    elif kind != "session.ended":
        yield Passage(Form.PROSE, seq, (Span(tale_of(event)),))


def _deed(event: Event, people: list[Person], voice: Voice, known: Material) -> Words:
    trait, deed = known.traits.get(fact(event, "trait", 0)), fact(event, "deed", "")
    match event.kind:
        case "story.started":
            return voice.say("began", names=voice.names(*people))
        case "character.retired":
            return voice.say("retired", who=voice.names(*people))
        case "box.checked" if trait and trait.category == Category.LIFE:
            return voice.say("hurt", names=voice.names(*people))
        case "box.checked" if name := fact(event, "name", trait.name if trait else ""):
            return voice.say("tried", who=voice.names(*people), traits=traits([name]))
        case "nature.tested" if deed in tuple(Deed):
            key = f"{deed}.{'done' if fact(event, 'goes_through', False) else 'balked'}"
            return voice.say(
                key, who=voice.names(*people), what=fact(event, "what", "").rstrip(".")
            )
    return ()


def _tick(event: Event) -> Iterator[Passage]:
    """A step of the doom is told, and a clock that runs out. Other ticks stay in the log."""
    if omen := fact(event, "omen", ""):
        yield Passage(Form.OMEN, event.seq, (Span(omen),))
    elif fact(event, "filled", 0) == fact(event, "size", 0):
        yield Passage(Form.OMEN, event.seq, (Span(event.text),))


def _said(message: Message, known: Material) -> Passage:
    if message.kind == Message.Kind.NARRATION:
        return Passage(Form.NARRATION, message.seq, markdown=message.text)
    face = known.cast.get(message.character_id or 0)
    return Passage(Form.SPEECH, message.seq, markdown=message.text, by=message.speaker, face=face)
