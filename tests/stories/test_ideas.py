import pytest

from campaigns.stories.commands import prompts
from campaigns.stories.commands.encounters import prepare_encounter
from campaigns.stories.queries.ideas import ideas
from heartbreaker.rules.prep.prompts import Slant
from heartbreaker.rules.sheet import Category
from tests.checks import refused


@pytest.fixture
def abbot(draft):
    return draft.encounters.get(name="The Grey Abbot (Enemy)")


def offer(gm, encounter):
    return ideas(gm, encounter.story)[encounter.pk]


def test_another_changes_one_offer_and_goes_through_them_all(gm, owner, draft, abbot):
    first = ideas(gm, draft)
    assert "Ysolde Marrow" in first[abbot.pk].text
    assert "The Grey Abbot" in first[abbot.pk].text
    seen = set()
    for _ in range(30):
        prompts.pass_over_prompt(actor=gm, encounter=abbot)
        seen.add(offer(gm, abbot).key)
        assert {**ideas(gm, draft), abbot.pk: None} == {**first, abbot.pk: None}
    assert len(seen) == 30
    with refused("gm_only"):
        ideas(owner, draft)


def test_a_taken_prompt_is_offered_nowhere_else(gm, draft):
    for encounter in draft.encounters.all():
        prompts.take_prompt(actor=gm, encounter=encounter)
    taken = {row.prompt for row in draft.encounters.all()}
    assert len(taken) == 14
    assert not taken & {idea.key for idea in ideas(gm, draft).values()}


def test_a_prompt_replaces_a_prompt_and_never_the_gms_words(gm, abbot):
    prepare_encounter(actor=gm, encounter=abbot, notes="He limps.")
    for _ in range(2):
        idea = offer(gm, abbot)
        prompts.take_prompt(actor=gm, encounter=abbot, key=idea.key)
        assert (abbot.title, abbot.notes) == (idea.title, f"He limps.\n\n{idea.text}")
    with refused("unknown_prompt"):
        prompts.take_prompt(actor=gm, encounter=abbot, key="connections/the-ransom")


def test_a_campaigns_own_prompt_is_offered_first(gm, draft):
    text = "{who} lets “{trait}” show in {setting}."
    own = {"category": Category.PERSONALITY, "slant": Slant.STRENGTH, "title": "Ours"}
    prompts.add_prompt(actor=gm, text=text, **own)
    idea = offer(gm, draft.encounters.get(name="Patient"))
    assert idea.text == "Ysolde Marrow lets “Patient” show in a flooded abbey."
    with refused("unknown_blank"):
        prompts.add_prompt(actor=gm, text="{whom}", **own)
