"""What came of one conflict: a sentence for each character's dice, and then the verdict."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.chronicle.telling.facts import Clash, Draw, Effect, Effort, Person, carried
from campaigns.chronicle.telling.voice import Names, Voice, Words, plain, quoted, run_on, traits
from heartbreaker.rules.conflict import Result

MOST_TRAITS = 2
CROWD = 3
BAD_WOUND = 2
PULLED_LETTERS = range(30, 200)
FALLS = {Result.AT_DEATHS_DOOR: "at_door", Result.SPARED: "spared", Result.DIED: "died"}


@dataclass(frozen=True)
class Quotation:
    by: Person
    draw: Draw


@dataclass(frozen=True)
class Account:
    """In the order that it is read. `falls` are of those who reached death's door."""

    efforts: Words
    quotation: Quotation | None
    betrayals: Words
    verdict: Words
    falls: list[tuple[Effort, Words]]

    @property
    def outcome(self) -> str:
        """What came of it, as plain text."""
        return plain(run_on([self.betrayals, self.verdict, *(words for _, words in self.falls)]))


def account_of(clash: Clash, names: Names) -> Account:
    voice, pulled = Voice(clash.number, names), _pulled(clash)
    efforts = run_on(part for each in clash.efforts for part in _effort(voice, each, pulled))
    betrayals = run_on(part for each in clash.efforts for part in _betrayal(voice, each))
    verdict = run_on(_verdict(voice, clash))
    return Account(efforts, pulled, betrayals, verdict, list(_falls(voice, clash)))


def turning_point(voice: Voice, clash: Clash, effort: Effort) -> Words:
    """Nothing, if it was a conflict like any other for this character."""
    who = voice.names(effort.who)
    if key := FALLS.get(effort.result):
        return voice.say(key, who=who, foe=clash.foe)
    if effort.life_lost:
        return voice.say("turn.hurt", who=who, life=str(effort.life_lost), foe=clash.foe)
    if effort.by_the_last_die:
        last = effort.draws[-1]
        told = voice.say("turn.last_die", who=who, trait=traits([last.trait]), foe=clash.foe)
        return run_on([told, quoted(last.why)])
    return ()


def _pulled(clash: Clash) -> Quotation | None:
    """Every other conflict may set apart someone's last reason: the longest short one."""
    given = ((each.who, [draw for draw in each.draws if draw.why]) for each in clash.efforts)
    reasons = (Quotation(who, draws[-1]) for who, draws in given if draws)
    fitting = [each for each in reasons if len(each.draw.why) in PULLED_LETTERS]
    return max(fitting, key=lambda q: len(q.draw.why)) if fitting and clash.number % 2 else None


def _effort(voice: Voice, effort: Effort, pulled: Quotation | None) -> Iterator[Words]:
    if effort.draws or (effort.lost and not effort.meddlings):
        yield _dice(voice, effort)
    reasons = [draw.why for draw in effort.draws if not pulled or draw is not pulled.draw]
    yield quoted(*reasons)
    for effect in (Effect.HELPED, Effect.BACKFIRED):
        if others := effort.meddlers(effect):
            yield voice.say(effect, helpers=voice.names(*others), who=voice.names(effort.who))
    if effort.won and any(
        m.by == effort.who and m.effect is Effect.HELPED for m in effort.meddlings
    ):
        yield voice.say("own_luck", who=voice.names(effort.who))


def _dice(voice: Voice, effort: Effort) -> Words:
    who, draws = voice.names(effort.who), effort.draws
    if not draws:
        return voice.say("unresisting", who=who)
    good = [draw for draw in draws if draw.counted]
    if not effort.won and not effort.lost:
        return voice.say("tried", who=who, traits=_some(draws))
    if not good:
        return voice.say("missed", who=who, traits=_some(draws))
    if effort.lost:
        return voice.say("fell_short", who=who, traits=_some(draws))
    return _success(voice, effort, who, good)


def _success(voice: Voice, effort: Effort, who: str, good: list[Draw]) -> Words:
    last, worked = good[-1], {draw.trait for draw in good}
    trait = traits([last.trait])
    others = tuple(draw for draw in effort.draws if draw.trait != last.trait)
    if effort.by_the_last_die and not voice.has_said("last_die"):
        return voice.say("last_die", who=who, failed=_some(others), trait=trait)
    before = effort.draws[: effort.draws.index(last)]
    if failed := tuple(draw for draw in before if draw.trait not in worked):
        return voice.say("rallied", who=who, failed=_some(failed), trait=trait)
    if not effort.draws[-1].counted or effort.meddlers(Effect.HELPED):
        return voice.say("tried", who=who, traits=_some(effort.draws))
    if len(worked) > 1:
        return voice.say("hits", who=who, traits=_some(tuple(good)))
    if len(effort.draws) - len(others) > 1:
        return voice.say("insisted", who=who, trait=trait)
    flavoured = f"hit.{last.category}"
    return voice.say(flavoured if voice.knows(flavoured) else "hit", who=who, trait=trait)


def _some(draws: tuple[Draw, ...]) -> Words:
    """Those that were given a reason come first, since the reason is about to be quoted."""
    names = dict.fromkeys(draw.trait for draw in sorted(draws, key=lambda draw: not draw.why))
    kept = list(names)[:MOST_TRAITS]
    return traits(draw.trait for draw in draws if draw.trait in kept)


def _betrayal(voice: Voice, effort: Effort) -> Iterator[Words]:
    if traitors := effort.meddlers(Effect.BETRAYED):
        key = "betrayed_in_vain" if effort.won else "betrayed" if effort.lost else "recap.betrayed"
        yield voice.say(key, traitor=voice.names(*traitors), who=voice.names(effort.who))


def _verdict(voice: Voice, clash: Clash) -> Iterator[Words]:
    winners = [each.who for each in clash.efforts if each.won]
    losers = [each for each in clash.efforts if each.lost]
    if not clash.settled:
        yield from _wounds(voice, losers)
        if winners:
            yield voice.say("most_won", names=voice.names(*winners))
        void = any(each.result is Result.VOID for each in clash.efforts)
        yield voice.say("void" if void else "open", foe=clash.foe)
    elif len(winners) >= CROWD and all(each.result is Result.LOST for each in losers):
        yield from _wounds(voice, losers)
        if carried(each.result for each in clash.efforts):
            yield voice.say("rest_won" if losers else "all_won", foe=clash.foe)
        else:
            yield voice.say("few_won", names=voice.names(*winners), foe=clash.foe)
    else:
        key = "most_won" if len(winners) >= len(losers) else "few_won" if winners else "none_won"
        yield voice.say(key if losers else "won", names=voice.names(*winners), foe=clash.foe)
        yield from _wounds(voice, losers)


def _wounds(voice: Voice, losers: list[Effort]) -> Iterator[Words]:
    by_gravity: dict[int, list[Person]] = {}
    for each in losers:
        if each.result is Result.LOST:
            by_gravity.setdefault(min(each.life_lost, BAD_WOUND), []).append(each.who)
    for gravity, people in sorted(by_gravity.items()):
        yield voice.say(("let_off", "hurt", "badly_hurt")[gravity], names=voice.names(*people))


def _falls(voice: Voice, clash: Clash) -> Iterator[tuple[Effort, Words]]:
    for each in clash.efforts:
        if key := FALLS.get(each.result):
            who = each.who.name if each.result is Result.DIED else voice.names(each.who)
            yield each, voice.say(key, who=who, foe=clash.foe)
