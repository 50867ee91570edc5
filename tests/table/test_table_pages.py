import pytest
from django.test import Client
from django.urls import reverse
from django.utils.html import escape

from campaigns.stories.commands.casts import join_story
from campaigns.stories.commands.drafts import draft_story
from campaigns.table.commands.tv import share_table
from campaigns.table.queries.overview import tv_code
from tests.checks import queries_in
from tests.clients import Pages
from tests.factories import AWKWARD_NAMES, CharacterFactory


def table_for(member):
    return Pages(member).read("table", member.campaign_id)


def test_an_empty_table_says_how_to_start(gm, owner):
    assert "Make a character" in table_for(gm)
    CharacterFactory(owner=owner)
    assert "Go to the stories" in table_for(gm)


@pytest.mark.parametrize(
    ("kept", "advice"),
    [
        (None, "About 4 boxes to catch up"),
        ("Necromancer", "25% to catch up with the 2 boxes left"),
        ("Intimidate", "Too few boxes are left"),
    ],
)
def test_a_player_sees_the_cost_and_what_it_would_take(owner, conflict, storman, kept, advice):
    if kept:
        storman.traits.exclude(name__in=["Life", kept]).delete()
    page = table_for(owner)
    assert "Stop: lose 2 Life" in page
    assert advice in page


def test_each_role_gets_only_its_own_controls(gm, owner, spectator, conflict):
    def offered(member):
        page, verbs = table_for(member), ("draw", "casting", "acting-for", "spend", "void")
        return {verb for verb in verbs if f"/{verb}/" in page}

    assert offered(gm) == {"casting", "acting-for", "spend", "void"}
    assert offered(owner) == {"draw", "casting"}
    assert offered(spectator) == set()


def test_only_the_owner_is_offered_the_last_box(gm, owner, other, play, storman):
    play.face(storman, 6, 6, 6, 6)
    offered = [
        reverse("last_box", args=[storman.pk]) in table_for(who) for who in (owner, gm, other)
    ]
    assert offered == [True, False, False]


def test_the_tv_shows_no_prep_even_in_the_gms_browser(gm, story, conflict):
    story.encounters.update(title="Ambush", notes="Ambush")
    share_table(actor=gm)
    encounter = story.encounters.first().pk
    assert "Ambush" in Pages(gm).read("new_conflict", story.pk, encounter=encounter)
    page = Pages(gm).read("tv", tv_code(gm))
    assert "The bell tower" in page
    assert "Ambush" not in page
    assert "<form" not in page
    assert Client().get(reverse("tv", args=["guessed"])).status_code == 404


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_names_stay_text(gm, other, play, storman, ysolde, name):
    storman.name = name
    storman.save()
    play.open({storman: [4], ysolde: [4]}, title=name, stakes=name, foe=name)
    for page in (table_for(gm), table_for(other)):
        assert f"<h3>{escape(name)}</h3>" in page
        assert "Achilles’ <b>" not in page
    casting = Pages(other).read("casting", play.conflict.pk, character=storman.pk)
    assert f"Cast on {escape(name)} ·" in casting


@pytest.mark.parametrize("role", ["gm", "owner"])
def test_queries_do_not_grow_with_the_table(request, role, gm, owner, story, play, conflict):
    pages = Pages(request.getfixturevalue(role))

    def count():
        draft_story(actor=gm, story=story, scenes=story.participants.count(), seed=1)
        return queries_in(lambda: pages.read("table", gm.campaign_id))

    before = count()
    for _ in range(2):
        newcomer = CharacterFactory(owner=owner)
        join_story(actor=gm, story=story, character=newcomer)
        play.open({newcomer: [4, 2]})
        play.draw(newcomer, "Intimidate", 3)
    assert count() == before


def test_several_who_stand_are_resolved_in_one_tap(gm, play, conflict, storman, ysolde):
    play.stand(storman)
    play.stand(ysolde)
    assert "Resolve all who have stopped" in table_for(gm)
    Pages(gm).act("resolve_conflict", conflict.pk)
    assert "The last conflict" in table_for(gm)


def test_the_gm_alone_reads_the_prep_of_an_open_conflict(gm, owner, story, play, storman):
    encounter = story.encounters.filter(character=storman).first()
    story.encounters.filter(pk=encounter.pk).update(notes="An ambush")
    play.open({storman: [4]}, encounters=[encounter.pk])
    assert ["An ambush" in table_for(who) for who in (gm, owner)] == [True, False]


def test_a_test_of_nature_has_a_card_until_play_goes_on(gm, owner, play, dice, storman):
    dice.extend([6, 1])
    Pages(gm).act("try_nature", storman.pk, deed="cruel")
    assert "The test of nature is rolled" in table_for(owner)
    play.open({storman: [4]})
    assert "The test of nature is rolled" not in table_for(owner)


def test_when_the_story_ends_the_table_points_to_the_rewards(gm, owner, story, storman):
    Pages(gm).act("end_story", story.pk, confirm_unplayed="on")
    rewards = reverse("rewards", args=[storman.pk])
    assert [rewards in table_for(who) for who in (owner, gm)] == [True, False]
