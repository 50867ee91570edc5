from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.journal.commands.entries import write_entry
from campaigns.models.plot import Plot
from campaigns.models.story import Scene
from campaigns.stories.commands import prompts, scenes
from campaigns.stories.commands.drafts import draft_story, undo_draft
from campaigns.stories.commands.encounters import mark_encounter, prepare_encounter
from campaigns.stories.commands.plans import follow_sheets
from campaigns.stories.commands.plots import edit_plot, enter_in_journal, roll_plot
from campaigns.stories.commands.rolling import roll_angle, roll_scene
from campaigns.stories.commands.stories import frame_story
from campaigns.stories.queries.pace import story_length
from campaigns.stories.queries.plots import plot_view
from campaigns.stories.queries.scenes import running_order
from campaigns.stories.queries.workbench import workbench
from heartbreaker.rules import planner
from heartbreaker.rules.prep.kinds import Danger
from heartbreaker.rules.prep.slots import quotation
from tests.checks import queries_in, refused
from tests.clients import Api, Pages
from tests.factories import StoryFactory


def words(story):
    """By scene: its fields, then its angles."""
    return [
        [getattr(scene, name) for name in Scene.PUBLIC + Scene.SECRET]
        + [row.notes for row in scene.encounters.order_by("place")]
        for scene in story.scenes.all()
    ]


def test_the_plot_arrives_filled_in_and_only_for_the_gm(gm, owner, draft):
    path = f"stories/{draft.pk}/plot/"
    plot = Api(gm).get(path)
    assert all(plot[part] for part in ("kind", "place", "villain", "servants", "aim", "secret"))
    assert (plot, Plot.objects.count()) == (Api(gm).get(path), 0)
    assert Api(owner).send("GET", path).status_code == 403
    changed = Api(gm).patch(path, villain="the Wolves", notes="Mine")
    assert (changed["villain"], changed["place"]) == ("the Wolves", plot["place"])
    assert Api(gm).patch(path, villain="")["villain"] == plot["villain"]
    with refused("bad_kind"):
        edit_plot(actor=gm, story=draft, kind="romance")


def test_drafted_text_follows_the_plot_unless_it_was_typed_or_seen(gm, draft):
    edit_plot(actor=gm, story=draft, villain="Xerxes")
    draft_story(actor=gm, story=draft, seed=1)
    seen, typed, *_ = draft.scenes.all()
    scenes.reveal_scene(actor=gm, scene=seen)
    scenes.edit_scene(actor=gm, scene=typed, secrets="Xerxes snores.")
    assert "Xerxes" in seen.notes + seen.stakes
    edit_plot(actor=gm, story=draft, villain="Yolanda")
    stale = [text for scene in words(draft) for text in scene if "Xerxes" in text]
    public = [getattr(seen, name) for name in Scene.PUBLIC]
    assert stale == [*(text for text in public if "Xerxes" in text), "Xerxes snores."]
    assert draft.scenes.last().foe == "Yolanda"


def test_a_secret_of_the_gms_own_gets_clues_of_its_own(gm, draft):
    draft_story(actor=gm, story=draft, seed=1)
    edit_plot(actor=gm, story=draft, secret="The moon is a lid.")
    *_, last_clue, climax = draft.scenes.all()
    assert last_clue.clue.endswith(": The moon is a lid.")
    assert climax.secrets.startswith("The moon is a lid. Let any plan")


def test_a_new_foe_is_taken_up_by_the_angles(gm, draft):
    draft_story(actor=gm, story=draft, seed=1)
    for scene in draft.scenes.all():
        scenes.edit_scene(actor=gm, scene=scene, foe="the geese")
    assert draft.encounters.filter(notes__icontains="the geese").exists()


@pytest.mark.parametrize("part", ["kind", "terrain", "place", "villain", "prize", "secret", "doom"])
def test_each_part_can_be_rolled_again(part, gm, draft):
    edit_plot(actor=gm, story=draft, servants="geese")
    before = plot_view(gm, draft)
    roll_plot(actor=gm, story=draft, part=part, seed=1)
    after, name = plot_view(gm, draft), "doom_1" if part == "doom" else part
    assert getattr(after, name) != getattr(before, name)
    assert after.servants == "geese"


def test_a_scene_or_an_angle_is_rolled_alone(gm, draft):
    draft_story(actor=gm, story=draft, seed=1)
    scene, first = draft.scenes.all()[1], words(draft)
    stones = list(draft.encounters.order_by("pk").values_list("stones", "scene"))
    roll_scene(actor=gm, scene=scene, seed=1)
    second = words(draft)
    assert [at for at, each in enumerate(first) if each != second[at]] == [1]
    assert list(draft.encounters.order_by("pk").values_list("stones", "scene")) == stones
    row = scene.encounters.order_by("place").last()
    roll_angle(actor=gm, encounter=row, seed=1)
    assert words(draft)[1][:-1] == second[1][:-1]
    assert words(draft)[1][-1] == row.notes != second[1][-1]
    prepare_encounter(actor=gm, encounter=row, notes="Mine")
    with refused("own_words"):
        roll_angle(actor=gm, encounter=row)
    scenes.reveal_scene(actor=gm, scene=scene)
    with refused("scene_seen"):
        roll_scene(actor=gm, scene=scene)
    with refused("not_drafted"):
        roll_scene(actor=gm, scene=scenes.add_scene(actor=gm, story=draft, title="Mine"))


def test_undo_restores_every_word_of_the_draft_before(gm, draft):
    draft_story(actor=gm, story=draft, seed=1)
    first = words(draft)
    draft_story(actor=gm, story=draft, seed=2, danger=Danger.GENTLE)
    undo_draft(actor=gm, story=draft)
    assert words(draft) == first


def test_a_scene_that_was_moved_outlasts_another_draft(gm, draft):
    draft_story(actor=gm, story=draft, seed=1)
    moved = draft.scenes.all()[3]
    scenes.move_scene(actor=gm, scene=moved, number=2)
    draft_story(actor=gm, story=draft, seed=2)
    assert draft.scenes.all()[1] == moved


def test_a_scene_from_before_plots_reads_as_it_did(gm, draft):
    old = draft.scenes.create(title="The Wake", notes="Crowded.", prompt="opening/the-wake")
    edit_plot(actor=gm, story=draft, villain="Xerxes")
    assert words(draft) == [[old.title, old.notes, *[""] * 8]]


def test_the_opening_has_the_character_of_whoever_framed_it(gm, storman, ysolde):
    for lead in (storman, ysolde):
        story = frame_story(actor=lead.owner, title="T", characters=[storman.pk, ysolde.pk])
        draft_story(actor=gm, story=story, danger=Danger.GENTLE, seed=1)
        assert lead.name in story.scenes.first().notes


def test_the_campaign_remembers_its_scenes_and_a_villain_who_got_away(campaign, gm, draft, storman):
    edit_plot(actor=gm, story=draft, kind="hunt", villain="Xerxes")
    draft_story(actor=gm, story=draft, seed=1)
    sequel = StoryFactory(campaign=campaign, characters=[storman], premise="")
    assert plot_view(gm, sequel).villain != "Xerxes"
    Plot.objects.update(fate=Plot.Fate.ESCAPED)
    edit_plot(actor=gm, story=sequel, kind="hunt")
    draft_story(actor=gm, story=sequel, seed=1)
    assert sequel.scenes.last().foe == "Xerxes"
    assert not {s.title for s in draft.scenes.all()} & {s.title for s in sequel.scenes.all()}


def test_own_prompts_come_first_and_the_frame_is_quoted_once(gm, draft):
    for category in ("knowledge", "profession", "connections"):
        text = "{who} meets {villain} at {spot}: “{premise}”."
        prompts.add_prompt(actor=gm, category=category, title="Ours", text=text)
    edit_plot(actor=gm, story=draft, villain="Xerxes")
    draft_story(actor=gm, story=draft, seed=1)
    ours = [row.notes for row in draft.encounters.filter(title="Ours")]
    assert ["meets Xerxes at " in text for text in ours] == [True] * 3
    assert sum(draft.premise.rstrip(".") in text for scene in words(draft) for text in scene) == 1


def test_the_villain_goes_in_the_journal_which_lists_where_it_appears(gm, owner, draft):
    edit_plot(actor=gm, story=draft, villain="the Eel King")
    entry = enter_in_journal(actor=gm, story=draft, part="villain")
    assert enter_in_journal(actor=gm, story=draft, part="villain") == entry
    assert (entry.name, entry.kind, entry.visible_to(owner)) == ("The Eel King", "person", False)
    assert "as its villain" in Pages(gm).read("entry", entry.pk)
    tam = write_entry(actor=owner, name="Tam")
    edit_plot(actor=gm, story=draft, villain="Tam")
    scene = scenes.add_scene(actor=gm, story=draft, notes="*Hello*, @Tam and @The Eel King.")
    path = f"entries/{tam.pk}/appearances/"
    assert [len(Api(who).get(path)["results"]) for who in (gm, owner)] == [2, 0]
    scenes.reveal_scene(actor=gm, scene=scene)
    assert [each["scene"] for each in Api(owner).get(path)["results"]] == [scene.pk]
    page = Pages(owner).read("story", draft.pk)
    assert ("<em>Hello</em>" in page, page.count('class="mention"')) == (True, 1)


@pytest.mark.parametrize("kind", ["delve", "journey", "hunt", "intrigue", "siege", "heist"])
def test_no_part_of_the_plot_reaches_a_player(kind, campaign, gm, owner, story):
    named = dict.fromkeys(("villain", "place", "servants", "prize"), "Zyzzyva")
    hidden = dict.fromkeys(("aim", "secret", "doom_1", "doom_3", "notes"), "Quixotry")
    edit_plot(actor=gm, story=story, kind=kind, **named, **hidden)
    draft_story(actor=gm, story=story, seed=1)

    def seen():
        paths = [f"stories/{story.pk}/{rest}" for rest in ("", "scenes/")]
        paths += [f"campaigns/{campaign.pk}/{rest}/" for rest in ("events", "export")]
        pages = [Pages(owner).read("story", story.pk, scene=s.pk) for s in story.scenes.all()]
        return str([*map(Api(owner).get, paths), *pages])

    assert "Zyzzyva" not in seen()
    for scene in story.scenes.all():
        scenes.reveal_scene(actor=gm, scene=scene)
    assert ("Zyzzyva" in (shown := seen()), "Quixotry" in shown) == (True, False)


@pytest.mark.parametrize(("danger", "most"), [("gentle", 0.05), ("fair", 0.25), ("deadly", 1)])
def test_the_risk_beside_draft_is_the_risk_afterwards(danger, most, gm, draft):
    choices = workbench(gm, draft, running_order(gm, draft)).dangers
    (promised,) = (choice for choice in choices if choice.danger == danger)
    budget = Api(gm).post(f"stories/{draft.pk}/draft/", danger=danger)
    risk = Api(gm).get(f"stories/{draft.pk}/forecast/")["any_death"]
    assert (budget["planned"], risk) == (promised.stones, pytest.approx(promised.risk))
    assert 0 < risk <= most
    assert (budget["planned"] == budget["pool"]) == (danger == "deadly")


def test_the_forecast_leaves_out_what_is_played_or_past_the_cap(gm, story, storman):
    def stones():
        return Api(gm).get(f"stories/{story.pk}/forecast/")["characters"][0]["stones"]

    lore, life = (story.encounters.get(character=storman, name=n) for n in ("Dark Lore", "Life"))
    mark_encounter(actor=gm, encounter=lore)
    assert stones() == 13
    prepare_encounter(actor=gm, encounter=life, stones=6)
    assert stones() == 13


def test_the_length_comes_from_the_groups_own_pace(campaign, gm, story, play, storman):
    draft_story(actor=gm, story=story, seed=1)
    assumed = story_length(gm, running_order(gm, story))
    play.face(storman, 1)
    opened = timezone.now()
    campaign.sessions.update(opened_at=opened, ended_at=opened + timedelta(minutes=32))
    own = story_length(gm, running_order(gm, story))
    assert (assumed.pace.evenings, own.pace.evenings, own.pace.contest) == (0, 1, 16)
    assert own.minutes == 2 * assumed.minutes
    assert own.evenings > assumed.evenings == 1


def test_weaving_nothing_makes_no_scene(gm, draft):
    assert Pages(gm).act("weave_scene", draft.pk, scene="").status_code == 400
    assert not draft.scenes.exists()


def test_taking_an_idea_saves_what_was_typed_first(gm, draft):
    row = draft.encounters.first()
    key = Api(gm).get(f"encounters/{row.pk}/idea/")["key"]
    Pages(gm).act("prepare_encounter", row.pk, was_title="", title="T", notes="Mine.", take=key)
    row.refresh_from_db()
    assert (row.title, row.notes[:7], row.prompt) == ("T", "Mine.\n\n", key)


def test_two_people_at_the_stones_or_the_plot_both_keep_theirs(gm, draft, storman, ysolde):
    scene, cast = scenes.add_scene(actor=gm, story=draft), [storman.pk, ysolde.pk]
    blank = {f"{was}stones-{pk}": "" for pk in cast for was in ("", "was_")}
    for pk in cast:
        Pages(gm).act("plan_stones", scene.pk, character=cast, **blank | {f"stones-{pk}": "3"})
    assert scene.allotments.count() == 2
    was = plot_view(gm, draft).villain
    typed = [Pages(gm).act("edit_plot", draft.pk, was_villain=was, villain=n) for n in "AB"]
    assert [response.status_code for response in typed] == [204, 409]


def test_drafts_that_are_in_step_are_not_planned_again(campaign, draft, storman):
    alone = queries_in(lambda: follow_sheets(campaign))
    StoryFactory.create_batch(3, campaign=campaign, characters=[storman])
    assert queries_in(lambda: follow_sheets(campaign)) == alone


def test_a_story_holds_only_so_many_encounters(gm, storman, ysolde, monkeypatch):
    monkeypatch.setattr(planner, "MAX_ENCOUNTERS", 13)
    with refused("too_many"):
        frame_story(actor=gm, title="T", characters=[storman.pk, ysolde.pk])


def test_a_secret_keeps_its_lines_and_is_quoted_on_one(gm, draft):
    secret = "Two *did* it:\n- Tom\n\n# Ann"
    edit_plot(actor=gm, story=draft, secret=secret)
    draft_story(actor=gm, story=draft, scenes=5, seed=1)
    assert plot_view(gm, draft).secret == secret
    (clue,) = [scene.clue for scene in draft.scenes.all() if "# Ann" in scene.clue]
    assert "\n" not in clue
    assert quotation(secret).search(clue)
    assert quotation(secret).search("two *did* it: - Tom # Ann")


def test_edits_to_different_sentences_of_a_secret_are_both_kept(gm, draft):
    seen = {"secret": "Tom did it. Ann knows."}
    edit_plot(actor=gm, story=draft, **seen)
    edit_plot(actor=gm, story=draft, secret="Tom did it twice. Ann knows.", seen=seen)
    edit_plot(actor=gm, story=draft, secret="Tom did it. Ann knows nothing.", seen=seen)
    assert plot_view(gm, draft).secret == "Tom did it twice. Ann knows nothing."
