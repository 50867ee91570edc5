"""What a whole story comes to: its last sentence, and its closest call."""

from collections.abc import Iterable, Iterator

from campaigns.chronicle.telling.conflicts import BAD_WOUND
from campaigns.chronicle.telling.facts import Clash, Close, Effort
from campaigns.chronicle.telling.voice import Voice, Words
from heartbreaker.rules.conflict import Result


def last_words(voice: Voice, close: Close) -> Words:
    return voice.say(close.key, villain=close.villain, foe=close.last.foe if close.last else "")


def closest_call(voice: Voice, clashes: Iterable[Clash]) -> Words:
    """Of those who lived."""
    sides = [(clash, effort) for clash in clashes for effort in clash.efforts]
    dead = {effort.who for _, effort in sides if effort.result is Result.DIED}
    calls = [(*call, clash, e) for clash, e in sides if e.who not in dead for call in _calls(e)]
    if not calls:
        return ()
    _, key, clash, effort = max(calls, key=lambda call: call[0])
    who, life = voice.names(effort.who), str(effort.life_lost)
    return voice.say(key, who=who, place=clash.title, life=life)


def _calls(effort: Effort) -> Iterator[tuple[tuple[int, int], str]]:
    if effort.result in (Result.SPARED, Result.AT_DEATHS_DOOR):
        yield (3, 0), f"call.{effort.result}"
    elif effort.result is Result.LOST and effort.life_lost >= BAD_WOUND:
        yield (2, effort.life_lost), "call.hurt"
    elif effort.won and not effort.margin and effort.draws and effort.draws[-1].counted:
        yield (1, len(effort.draws)), "call.last_die"
