"""What the table's dialogs offer, and what their forms make of what is typed."""

import re

import pytest
from django.urls import reverse

from campaigns.models.session import Holding
from campaigns.table.commands.scenes import play_scene
from tests.clients import Pages
from tests.factories import CharacterFactory
from tests.table.play import with_options


def words(page):
    return " ".join(page.split())


@pytest.fixture
def scene(story, storman):
    scene = story.scenes.create(title="The Toll", notes="A causeway.", secrets="They are deaf.")
    scene.allotments.create(character=storman, stones=6)
    return scene


def test_what_was_planned_past_the_cap_is_told_truly(gm, story, scene):
    dialog = words(Pages(gm).read("new_conflict", story.pk, scene=scene.pk))
    assert "You planned 6; the cap is 4." in dialog


@pytest.mark.parametrize("field", ["stones", "dice"])
def test_nothing_typed_beside_an_unticked_character_is_dropped(gm, story, storman, ysolde, field):
    typed = {f"stones-{storman.pk}": 1, f"{field}-{ysolde.pk}": 2}
    refused = Pages(gm).act("open_conflict", story.pk, character=storman.pk, **typed)
    assert f'data-field="{field}-{ysolde.pk}"' in refused.text
    assert not story.conflicts.exists()


def test_planned_stones_need_their_faces_or_a_zero(gm, campaign, story, scene, storman):
    with_options(campaign, dice="typed")
    assert f'name="planned-{storman.pk}"' in Pages(gm).read(
        "new_conflict", story.pk, scene=scene.pk
    )

    def play(faces):
        fields = {f"planned-{storman.pk}": 4, f"dice-{storman.pk}": faces}
        return Pages(gm).act("play_scene", story.pk, adjusted=1, character=storman.pk, **fields)

    assert "You planned 4 stones. Type their faces" in play("").text
    assert not story.scenes.get().revealed
    assert play("0").status_code == 204
    assert story.conflicts.get().contests.get().stones == 0


def test_a_field_left_empty_shows_what_the_plan_will_put_there(gm, story, scene):
    story.scenes.update(title="The ford", foe="the toll-keeper", stakes="The mule.")
    dialog = Pages(gm).read("new_conflict", story.pk, scene=scene.pk)
    for planned in ("The ford", "the toll-keeper", "The mule."):
        assert f'placeholder="{planned}"' in dialog


def test_an_empty_tell_says_what_to_do(owner, play, conflict, storman):
    play.draw(storman, "Intimidate", 5)
    told = {"character": storman.pk, "explain": play.side(storman).dice[0].id, "why": " "}
    assert (
        "Say how the trait applied" in Pages(owner).act("draw_on_trait", conflict.pk, **told).text
    )


def test_only_the_gm_is_given_a_scenes_secrets(gm, owner, story, scene):
    def shown():
        pages = [Pages(who).read("table", gm.campaign_id) for who in (gm, owner)]
        return [("A causeway." in page, "They are deaf." in page) for page in pages]

    assert shown() == [(True, True), (False, False)]
    play_scene(actor=gm, story=story)
    assert shown() == [(True, True), (True, False)]


def test_burden_is_mentioned_only_for_ones_own_roll(owner, conflict, storman, ysolde):
    dialogs = [Pages(owner).read("casting", conflict.pk, character=c.pk) for c in (storman, ysolde)]
    assert ["Burden" in dialog for dialog in dialogs] == [True, False]


def test_a_glance_at_the_traits_cannot_roll_one(gm, conflict, storman):
    dialog = Pages(gm).read("at_a_glance", storman.pk)
    assert "Intimidate" in dialog
    assert 'name="trait"' not in dialog


def test_a_character_outside_the_story_is_told_and_added_in_a_tap(gm, owner, story):
    latecomer = CharacterFactory(owner=owner)
    assert "Ask the GM" in Pages(owner).read("table", gm.campaign_id)
    assert "Add to the story" in Pages(gm).read("table", gm.campaign_id)
    Pages(gm).act("join_story", story.pk, character=latecomer.pk)
    assert "Ask the GM" not in Pages(owner).read("table", gm.campaign_id)


def test_a_player_keeps_their_result_while_others_roll(owner, play, storman, ysolde):
    play.face(storman, 6)
    play.face(ysolde, 1)
    play.open({ysolde: [4]})
    assert "Lost, and checked 1 Life" in Pages(owner).read("table", owner.campaign_id)


def test_anothers_deaths_door_comes_after_ones_own_traits(other, play, storman, ysolde):
    play.face(storman, 6, 6, 6, 6)
    play.open({ysolde: [4]})
    page = Pages(other).read("table", other.campaign_id)
    assert page.index('class="dock"') < page.index('class="door"')


def test_a_long_session_is_shown_a_page_at_a_time(gm, play, storman):
    for number in range(9):
        play.open({storman: []}, title=f"Fight {number}.")
        play.void()
    first, second = (Pages(gm).read("session", play.conflict.session_id, page=n) for n in (1, 2))
    assert (first.count('class="side '), second.count('class="side ')) == (8, 1)


def test_a_player_tells_what_happened_from_their_result(owner, play, storman):
    play.face(storman, 6)
    page, conflict = Pages(owner).read("table", owner.campaign_id), play.conflict
    assert f'name="conflict" value="{conflict.pk}"' in page
    Pages(owner).act("add_recollection", owner.campaign_id, conflict=conflict.pk, text="I ran.")
    assert [each.text for each in conflict.narrations.all()] == ["I ran."]


def test_an_improvised_conflict_needs_its_faces_or_a_zero(gm, campaign, story, storman):
    with_options(campaign, dice="typed")

    def improvise(faces):
        typed = {f"dice-{storman.pk}": faces}
        return Pages(gm).act("open_conflict", story.pk, character=storman.pk, **typed)

    assert "Type the faces rolled, or 0 for no stones." in improvise("").text
    assert not story.conflicts.exists()
    assert improvise("0").status_code == 204


def test_the_only_hand_left_is_named(gm, conflict, storman, ysolde):
    Holding.objects.filter(seat__character=storman).update(count=0)
    dialog = words(Pages(gm).read("casting", conflict.pk, character=storman.pk))
    assert f'value="{ysolde.pk}" data-keep required checked >{ysolde.name}' in dialog


def test_without_scripts_a_dialog_ends_at_the_table(gm, campaign, play, storman):
    def backs(route, row, **query):
        return re.findall('name="back" value="(.*?)"', Pages(gm).read(route, row.pk, **query))

    table, encounter = reverse("table", args=[campaign.pk]), play.story.encounters.first()
    assert table in backs("new_conflict", play.story)
    assert table in backs("new_conflict", play.story, encounter=encounter.pk)
    play.open({storman: [6]})
    play.stand(storman)
    assert table in backs("casting", play.conflict, character=storman.pk)
    assert table in backs("sparing", play.conflict, character=storman.pk)
