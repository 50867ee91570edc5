"""Dealing prompts, so that a story repeats none while an unused one remains."""

from collections import Counter
from collections.abc import Iterable
from hashlib import sha256

from heartbreaker.rules.prep.prompts import GENERAL, Prompt, Slant


class Dealer:
    """The same `seed` shuffles the same way, so a reload offers the same ideas."""

    def __init__(
        self, own: Iterable[Prompt], stock: Iterable[Prompt], *, seed: str, used: Iterable[str] = ()
    ) -> None:
        stocked = _shuffled(stock, seed)
        self._prompts = _shuffled(own, seed) + stocked
        self._stocked = {prompt.topic for prompt in stocked}
        self._decks: dict[tuple[str, Slant], list[Prompt]] = {}
        self._uses = Counter(used)

    def deck(self, topic: str, slant: Slant) -> list[Prompt]:
        """All that suit: first those written for this slant, and a campaign's before the stock."""
        if (topic, slant) not in self._decks:
            # A campaign's own category has no prompts in the stock but the general ones.
            topics = (topic, GENERAL) if topic not in self._stocked else (topic,)
            suited = [
                p for p in self._prompts if p.topic in topics and p.slant in (slant, Slant.ANY)
            ]
            self._decks[topic, slant] = sorted(suited, key=lambda p: p.slant is Slant.ANY)
        return self._decks[topic, slant]

    def deal(self, topic: str, slant: Slant = Slant.ANY) -> Prompt:
        """The first of the least used, which now counts as used."""
        prompt = self._unused(self.deck(topic, slant))[0]
        self._uses[prompt.key] += 1
        return prompt

    def offer(self, topic: str, slant: Slant, *, rank: int, after: str = "") -> Prompt:
        """An idea to consider: the next unused one `after` a key, or else from the `rank`-th on."""
        deck = self.deck(topic, slant)
        keys = [prompt.key for prompt in deck]
        if after not in keys:
            return self._unused(deck[rank % len(deck) :] + deck[: rank % len(deck)])[0]
        passed = keys.index(after)
        return self._unused(deck[passed + 1 :] + deck[: passed + 1])[0]

    def _unused(self, deck: list[Prompt]) -> list[Prompt]:
        least = min(self._uses[prompt.key] for prompt in deck)
        return [prompt for prompt in deck if self._uses[prompt.key] == least]


def _shuffled(prompts: Iterable[Prompt], seed: str) -> list[Prompt]:
    """By a hash rather than at random, so that adding a prompt leaves the others in order."""
    return sorted(prompts, key=lambda prompt: sha256(f"{seed}:{prompt.key}".encode()).digest())
