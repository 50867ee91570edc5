"""The teller, without a database."""

import re

import pytest

from campaigns.chronicle.telling.conflicts import account_of
from campaigns.chronicle.telling.facts import Clash, Draw, Effect, Effort, Meddling, Person
from campaigns.chronicle.telling.recap import Point, Weight, chosen, clipped
from campaigns.chronicle.telling.voice import Names, plain
from heartbreaker.rules.conflict import Result
from heartbreaker.seed_data.chronicle import sentences

ANA, BO, CY = (Person(n, name) for n, name in enumerate(["Ana the Tall", "Bo {x}", "Cy"]))
HIT, MISS = Draw("Rivers", True), Draw("Hobble (Apprentice)", False)
WAYS = [way for ways in sentences().values() for way in ways]


def told(*efforts, number=0, foe="the pikemen"):
    account = account_of(Clash(number, efforts, foe=foe), Names(p.name for p in (ANA, BO, CY)))
    return f"{plain(account.efforts)} {account.outcome}"


def test_no_sentence_gives_a_character_a_pronoun_or_a_foe_a_number():
    pronoun = r"\b(he|she|his|hers?|him|they|them|their)\b"
    number = r"\{(foe|villain|names|traits|failed|helpers|traitor)\} (is|are|was|were|has|have)\b"
    assert [way for way in WAYS if re.search(f"{pronoun}|{number}", way, re.IGNORECASE)] == []
    assert len(set(WAYS)) == len(WAYS)


def test_a_conflict_is_a_sentence_each_and_a_verdict():
    rallied = Effort(ANA, Result.WON, (MISS, Draw("Rivers", True, "I know this water")))
    hurt = Effort(BO, Result.LOST, (MISS,), (Meddling(CY, Effect.HELPED),), life_lost=1)
    assert told(rallied, hurt) == (
        "Ana the Tall began with Hobble, and had better luck with Rivers. “I know this water.” "
        "Bo {x} tried Hobble, to no purpose. Cy lent Bo a hand. "
        "Ana overcame the pikemen. Bo took a wound."
    )


@pytest.mark.parametrize("foe", ["", "the fire"])
@pytest.mark.parametrize("result", Result)
def test_every_outcome_is_told_in_whole_sentences_that_vary(result, foe):
    meddlings = tuple(Meddling(by, effect) for by in (ANA, BO) for effect in Effect)
    tellings = set()
    for number in range(14):
        for draws in ((), (HIT,), (HIT, HIT), (MISS, MISS, HIT, HIT), (MISS,)):
            own = Effort(ANA, result, draws, meddlings, life_lost=number % 3)
            for others in ((), (Effort(BO, Result.WON), Effort(CY, Result.WON))):
                tellings.add(text := told(own, *others, number=number, foe=foe).strip())
                assert re.fullmatch(r"[A-Z].*[.?]", text)
                assert not re.search(r"  |\. [a-z]| [,.]", text)
    assert len(tellings) > 50


def test_a_recap_keeps_the_weightiest_in_order():
    weights = [Weight.OUTCOME, Weight.DEATH, Weight.CLUE, Weight.CLUE, Weight.WRITTEN, Weight.OPEN]
    points = [Point(weight, f"point {n}") for n, weight in enumerate(weights)]
    assert [point.text[-1] for point in chosen(points, 8)] == ["1", "3", "4", "5"]


def test_long_words_are_cut_at_a_sentence_if_they_can_be():
    assert clipped("One two. Three four five.", 4) == "One two."
    assert clipped("One, two, three.", 2) == "One, two…"


def test_one_characters_reasons_are_one_quotation():
    draws = tuple(Draw("Rivers", True, why) for why in ("Look", "", '"Out!"', "Look"))
    assert " “Look. Out!” " in told(Effort(ANA, Result.WON, draws))
