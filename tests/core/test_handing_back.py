"""Whoever takes away or writes over another's words, they go back to their writer alone."""

from dataclasses import replace

import pytest

from campaigns.computer.commands.running import call_next, frame_for_computer
from campaigns.core.commands.undo import undo
from campaigns.core.queries.events import events
from campaigns.feed.commands import edit_message, post_message, remove_message
from campaigns.heel.commands.narration import narrate
from campaigns.heel.commands.seating import take_seat
from campaigns.heel.commands.slips import SlipEdit, write_slips
from campaigns.heel.commands.starting import NewHeel, start_game
from campaigns.heel.queries.details import game_for
from campaigns.journal.commands import entries, passages
from campaigns.models.authorship import BATCH, Authorship
from campaigns.models.event import Event
from campaigns.models.journal import Passage
from campaigns.models.story import Scene
from campaigns.stories.commands import casts, encounters, plots, prompts, scenes, stories
from characters.commands.creation import create_character
from characters.commands.editing import edit_character
from characters.commands.merging import Edit
from characters.commands.ownership import hand_over
from characters.commands.retirement import retire_character, write_epitaph
from characters.queries.versions import version_of
from tests.clients import Pages
from tests.factories import STORMAN, MemberFactory, StoryFactory
from tests.heel.games import move, seated

MINE = "The bell is Zyzzyva."


@pytest.fixture
def co_gm(campaign):
    return MemberFactory(campaign=campaign, name="Hal", role="gm")


def returned():
    lines = Event.objects.filter(kind="words.returned")
    assert all(line.audience == "actor" for line in lines)
    return [(line.actor, line.text.split("It said: ")[1]) for line in lines.order_by("seq")]


def write_notes(actor, character, notes):
    character.refresh_from_db()
    seen = version_of(character, actor.campaign.rules)
    edit_character(actor=actor, character=character, edit=Edit(seen, replace(seen, notes=notes)))


def test_every_text_that_gms_share_goes_back_by_the_sentence(gm, co_gm, draft, storman):
    def writer(command, name, **row):
        return lambda actor, text: command(actor=actor, **row, **{name: text})

    scene = scenes.add_scene(actor=gm, story=draft, title="Bells")
    prompt = prompts.add_prompt(actor=gm, category="knowledge", title="Bells", text="So.")
    texts = [
        *(writer(scenes.edit_scene, name, scene=scene) for name in Scene.PUBLIC + Scene.SECRET),
        *(writer(plots.edit_plot, name, story=draft) for name in ("notes", "aim", "secret")),
        *(writer(stories.reframe_story, name, story=draft) for name in ("setting", "premise")),
        writer(encounters.prepare_encounter, "notes", encounter=draft.encounters.first()),
        writer(prompts.edit_prompt, "text", prompt=prompt),
        lambda actor, text: write_notes(actor, storman, text),
    ]
    for number, write in enumerate(texts):
        write(gm, "So. A slip of my own.")
        write(gm, f"So. Number {number}.")
        write(co_gm, f"So. Number {number}. And more.")
        write(co_gm, "So.")
    assert returned() == [(gm, f"Number {number}.") for number in range(len(texts))]


def test_a_frame_goes_back_to_the_player_or_to_the_gm(gm, owner):
    story = stories.frame_story(actor=owner, title="Bells", premise=MINE)
    stories.reframe_story(actor=gm, story=story, premise="Rats.")
    stories.reframe_story(actor=owner, story=story, premise="")
    assert returned() == [(owner, MINE), (gm, "Rats.")]


def test_notes_go_back_to_the_player_who_had_the_character(gm, owner, other, storman):
    storman.notes = MINE
    storman.save()
    hand_over(actor=gm, character=storman, to=other.pk)
    write_notes(other, storman, "Mine now.")
    assert returned() == [(owner, MINE)]


def test_notes_go_back_to_the_gm_who_made_the_character(gm, owner):
    write_notes(owner, create_character(actor=gm, sheet=STORMAN, notes=MINE, owner=owner.pk), "")
    assert returned() == [(gm, MINE)]


def test_an_epitaph_goes_back(gm, owner, storman):
    retire_character(actor=owner, character=storman)
    for actor, text in ((owner, MINE), (gm, "Rats."), (owner, "")):
        write_epitaph(actor=actor, character=storman, epitaph=text)
    assert returned() == [(owner, MINE), (gm, "Rats.")]


def test_a_removed_prompt_goes_back(gm, co_gm):
    prompt = prompts.add_prompt(actor=gm, category="knowledge", title="Bells", text=MINE)
    prompts.remove_prompt(actor=co_gm, prompt=prompt)
    assert returned() == [(gm, f"Bells\n{MINE}")]


def test_a_slip_and_a_setting_go_back_on_the_page_of_the_game(campaign, owner, other):
    game = seated(owner, other)
    for actor, text in ((owner, "Glitter"), (other, "Rain")):
        write_slips(actor=actor, game=game, edits=[SlipEdit(1, text)])
    while game_for(owner, game).phase != "battle":
        move(game, owner, other)
    for actor, text in ((owner, MINE), (other, "A barn.")):
        narrate(actor=actor, game=game, part="setting", text=text)
    assert returned() == [(owner, "Glitter"), (owner, MINE)]
    campaign.standalone = True
    campaign.save()
    assert MINE in Pages(owner).read("heel_game", game.pk)
    assert "It said" not in Pages(other).read("heel_game", game.pk)


@pytest.mark.parametrize("whispered", [False, True])
def test_a_line_goes_back_though_it_was_whispered_or_mended(gm, owner, other, whispered):
    line = post_message(actor=owner, text=f"Psst. {MINE}", to=[gm.pk] if whispered else [])
    edit_message(actor=gm, message=line, text=f"Hush. {MINE}")
    remove_message(actor=gm, message=line)
    assert returned() == [(owner, "Psst."), (owner, MINE)]
    assert MINE in Pages(owner).read("log", gm.campaign_id)
    for member in (gm, other):
        assert MINE not in Pages(member).read("export_campaign", gm.campaign_id)


def test_an_entry_that_the_gm_deletes_goes_back_once_and_gives_nothing_away(gm, owner, other):
    entry = entries.write_entry(actor=owner, name="Tam", text=MINE)
    passages.edit_passage(actor=gm, passage=entry.passages.get(), text="Rats.")
    hidden = passages.add_passage(actor=gm, entry=entry, text="Tam did it.")
    passages.edit_passage(actor=other, passage=hidden, text="Tam did it!")
    passages.edit_passage(actor=gm, passage=hidden, secrecy="gm")
    for act in (entries.delete_entry, entries.restore_entry, entries.delete_entry):
        act(actor=gm, entry=entry)
    assert returned() == [(owner, MINE)]


def test_what_a_player_removes_with_anothers_words_in_it_goes_back(gm, owner, other):
    entry = entries.write_entry(actor=owner, name="Tam", text="Tall.")
    passage = entry.passages.get()
    for actor, text in ((other, MINE), (owner, "Short.")):
        passages.edit_passage(actor=actor, passage=passage, text=text)
    passages.remove_passage(actor=owner, passage=passage)
    assert returned() == [(other, MINE)]


def test_an_earlier_version_that_the_gm_erases_goes_back(gm, owner):
    passage = entries.write_entry(actor=owner, name="Tam", text=MINE).passages.get()
    passages.edit_passage(actor=gm, passage=passage, text="Rats.")
    passages.erase_passage_version(actor=gm, version=passage.versions.get())
    assert returned() == [(owner, MINE)]


def test_prep_for_a_trait_that_a_player_drops_stays_in_the_gms_log(gm, owner, draft, storman):
    row = draft.encounters.filter(character=storman, item="").first()
    encounters.prepare_encounter(actor=gm, encounter=row, notes=MINE)
    seen = version_of(storman, gm.campaign.rules)
    sheet = replace(seen.sheet, traits=tuple(t for t in seen.sheet.traits if t.id != row.trait_id))
    edit_character(actor=owner, character=storman, edit=Edit(seen, replace(seen, sheet=sheet)))
    assert events(gm).filter(text__contains=MINE).count() == 1
    assert not events(owner).filter(text__contains=MINE)


@pytest.mark.parametrize("way", ["fallen", "recast", "joining undone"])
def test_prep_for_a_character_who_has_gone_stays_in_the_gms_log(
    way, gm, owner, play, storman, bjorn
):
    who, story = storman, StoryFactory(campaign=gm.campaign, characters=[storman])
    if way == "joining undone":
        casts.join_story(actor=gm, story=(story := play.story), character=(who := bjorn))
    row = story.encounters.filter(character=who).first()
    encounters.prepare_encounter(actor=gm, encounter=row, notes=MINE)
    if way == "fallen":
        storman.traits.filter(category="life").update(boxes=2, checked=1)
        play.face(storman, 6)
    elif way == "recast":
        stories.reframe_story(actor=gm, story=story, characters=[bjorn.pk])
    else:
        undo(actor=gm)
    assert events(gm).filter(text__contains=MINE).count() == 1
    assert not events(owner).filter(text__contains=MINE)


def test_words_put_into_the_computers_narration_outlast_its_undo(gm, owner, storman):
    story = frame_for_computer(actor=owner, title="The bell", characters=[storman.pk])
    call_next(actor=owner, story=story)
    line = gm.campaign.messages.last()
    edit_message(actor=gm, message=line, text=f"{line.text}\n{MINE}")
    undo(actor=gm)
    assert not gm.campaign.messages.exists()
    assert returned() == [(gm, MINE)]


def test_a_slip_that_a_game_was_started_with_goes_back(owner, other):
    slips = [f"Thing {number}" for number in range(1, 11)]
    game = start_game(actor=owner, new=NewHeel("hero", "Zap", slips))
    take_seat(actor=other, game=game, persona="Gloom")
    write_slips(actor=other, game=game, edits=[SlipEdit(1, "Rain")])
    assert returned() == [(owner, "Thing 1")]


def test_crediting_many_rows_keeps_what_was_known(gm, owner):
    rows = [Passage(pk=number) for number in range(1, BATCH + 2)]
    Authorship.credit_all(gm.campaign_id, [(rows[-1], owner.pk, "Tall.")])
    Authorship.credit_all(gm.campaign_id, [(row, gm.pk, "Tall. A spy.") for row in rows])
    first, last = (Authorship.of(gm.campaign_id, row) for row in (rows[0], rows[-1]))
    assert first.credited(["Tall. A spy."]) == {gm.pk: "Tall.\nA spy."}
    assert last.credited(["Tall. A spy."]) == {owner.pk: "Tall.", gm.pk: "A spy."}


def test_notes_that_their_writer_undoes_are_kept_in_their_log(owner, storman):
    write_notes(owner, storman, "Tall.")
    write_notes(owner, storman, f"Tall. {MINE}")
    undo(actor=owner)
    assert returned() == [(owner, MINE)]
