"""A tap on a story's pages does what they showed, and what it changes reaches the table's."""

import pytest
from django.urls import reverse

from campaigns.clocks.commands import change_doom
from campaigns.core.queries.events import events
from campaigns.models.story import Scene
from campaigns.stories.commands import casts, scenes, stories
from campaigns.stories.commands.encounters import prepare_encounter, reveal_encounter
from campaigns.stories.commands.plots import edit_plot
from campaigns.stories.commands.prompts import add_prompt, edit_prompt
from campaigns.stories.commands.removals import restore_scene
from campaigns.stories.queries.ideas import idea_for
from campaigns.stories.queries.removals import removed_scenes
from campaigns.stories.queries.scenes import scene_view
from characters.models import Character
from tests.clients import Api, Pages
from tests.web.test_stale_pages import Forms, check


def frame_as_shown(member, story):
    sent, address = {}, reverse("reframe_story", args=[story.pk])
    for name, value in dict(Forms(Pages(member).read("edit_story", story.pk)).forms)[address]:
        sent.setdefault(name, []).append(value)
    return sent | {"title": "Another title"}


def test_saving_a_frame_keeps_whoever_had_no_box_to_tick(gm, draft, storman):
    Character.objects.filter(pk=storman.pk).update(status="at_deaths_door")
    assert Pages(gm).act("reframe_story", draft.pk, **frame_as_shown(gm, draft)).status_code < 400
    assert draft.participants.filter(character=storman).exists()


def test_a_frame_is_saved_though_its_story_has_started_meanwhile(gm, draft):
    sent = frame_as_shown(gm, draft)
    stories.start_story(actor=gm, story=draft)
    assert Pages(gm).act("reframe_story", draft.pk, **sent | {"characters": []}).status_code == 409
    assert Pages(gm).act("reframe_story", draft.pk, **sent).status_code < 400


def test_a_story_starts_with_the_cast_that_was_shown(gm, draft, bjorn):
    def join():
        casts.join_story(actor=gm, story=draft, character=bjorn)

    check(gm, ("story", draft), ("start_story", draft), join)


def test_shelving_a_draft_does_not_abandon_a_story_in_play(gm, draft):
    def start():
        stories.start_story(actor=gm, story=draft)

    check(gm, ("story", draft), ("abandon_story", draft), start)


def test_a_scene_that_is_left_to_play_is_revealed_as_it_was(gm, story):
    scene = scenes.add_scene(actor=gm, story=story, foe="a hooded figure")

    def unmask():
        scenes.edit_scene(actor=gm, scene=scene, foe="Lord Ashby")

    check(gm, ("left_to_play", story), ("reveal_scene", scene), unmask)


@pytest.mark.parametrize("page", ["story", "left_to_play"])
def test_a_scene_is_revealed_with_the_traits_that_were_shown(gm, story, page):
    scene = scenes.add_scene(actor=gm, story=story)

    def weave():
        scenes.weave(actor=gm, scene=scene, encounters=[story.encounters.first().pk])

    check(gm, (page, story), ("reveal_scene", scene), weave)


def test_prep_is_revealed_with_the_stones_that_were_shown(gm, story):
    row = story.encounters.first()

    def restake():
        prepare_encounter(actor=gm, encounter=row, stones=4)

    shown = {"title": "", "notes": "", "stones": ""}
    check(gm, ("encounter_prep", row), ("reveal_encounter", row), restake, **shown)


def test_an_idea_is_taken_as_it_read(gm, story):
    row = story.encounters.first()
    prompt = add_prompt(actor=gm, category=row.category, title="Tax", text="A toll.")

    def reword():
        edit_prompt(actor=gm, prompt=prompt, text="A toll, paid to {villain}.")

    assert idea_for(gm, row).key == prompt.key
    check(gm, ("encounter_prep", row), ("prepare_encounter", row), reword, take=prompt.key)


def test_a_scene_comes_back_with_its_stones(gm, story, storman):
    scene = scenes.add_scene(actor=gm, story=story)
    scenes.plan_stones(actor=gm, scene=scene, stones={storman.pk: 3})
    scenes.remove_scene(actor=gm, scene=scene)
    scene = restore_scene(actor=gm, story=story, event=removed_scenes(gm, story)[0].event)
    assert scene_view(gm, scene).planned == 3


@pytest.mark.parametrize("change", ["doom", "weave", "weave anew", "move", "stones"])
def test_a_change_to_what_the_table_sees_reaches_its_pages(gm, owner, story, change):
    row = story.encounters.first()
    hidden = scenes.add_scene(actor=gm, story=story, title="Ashby’s cellar")
    shown = scenes.add_scene(actor=gm, story=story, encounters=[row.pk])
    for scene in (shown, scenes.add_scene(actor=gm, story=story)):
        scenes.reveal_scene(actor=gm, scene=scene)
    story.encounters.update(revealed=True)
    edit_plot(actor=gm, story=story, doom_1="Ashby kills again.")
    change_doom(actor=gm, story=story, filled=1, shown=True)
    before = events(owner).last().seq
    {
        "doom": lambda: edit_plot(actor=gm, story=story, doom_1="Someone kills again."),
        "weave": lambda: scenes.weave(actor=gm, scene=hidden, encounters=[row.pk]),
        "weave anew": lambda: scenes.add_scene(actor=gm, story=story, encounters=[row.pk]),
        "move": lambda: scenes.move_scene(actor=gm, scene=shown, number=3),
        "stones": lambda: scenes.plan_stones(actor=gm, scene=shown, stones={row.character_id: 1}),
    }[change]()
    (line,) = events(owner).filter(seq__gt=before)
    assert "Ashby" not in line.text


def test_stones_that_were_read_as_none_do_not_write_over_anothers(gm, story):
    row = story.encounters.first()
    prepare_encounter(actor=gm, encounter=row, stones=3)
    Api(gm).send("PATCH", f"encounters/{row.pk}/", {"stones": 5, "base": {"stones": None}})
    assert story.encounters.get(pk=row.pk).stones == 3


def test_prep_that_is_revealed_while_it_is_typed_in_is_not_published(gm, story):
    row = story.encounters.first()

    def reveal():
        reveal_encounter(actor=gm, encounter=row)

    check(gm, ("encounter_prep", row), ("prepare_encounter", row), reveal, notes="It was Ashby.")


def test_nor_is_a_scene(gm, story):
    scene = scenes.add_scene(actor=gm, story=story)

    def reveal():
        scenes.reveal_scene(actor=gm, scene=scene)

    check(gm, ("scene_prep", scene), ("edit_scene", scene), reveal, foe="Lord Ashby")
    secret = {"was_readers": "gm", "secrets": "It was Ashby."}
    assert Pages(gm).act("edit_scene", scene.pk, **secret).status_code < 300


def test_nor_is_a_step_of_the_doom(gm, story):
    def tick():
        edit_plot(actor=gm, story=story)
        change_doom(actor=gm, story=story, filled=1, shown=True)

    check(gm, ("story", story), ("edit_plot", story), tick, doom_1="Ashby kills again.")
    assert "The table can read the first step" in Pages(gm).read("story", story.pk)
    later = {"was_steps_shown": "0", "doom_2": "Ashby kills again."}
    assert Pages(gm).act("edit_plot", story.pk, **later).status_code < 300


def test_the_villain_who_is_put_in_the_journal_is_the_one_shown(gm, story):
    def rename():
        edit_plot(actor=gm, story=story, villain="Lord Ashby")

    edit_plot(actor=gm, story=story, villain="Old Tom")
    check(gm, ("story", story), ("edit_plot", story), rename, enter="villain", villain="Old Tom")


def test_a_scene_promises_secrecy_only_for_what_is_never_told(gm, story):
    page = Pages(gm).read("scene_prep", scenes.add_scene(actor=gm, story=story).pk)
    promised = page.partition("Only you see these")[2].partition('class="eyebrow"')[0]
    assert {name for name in Scene.SECRET if f'name="{name}"' in promised} == {"secrets", "loss"}
