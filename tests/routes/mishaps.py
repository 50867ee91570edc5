"""Each mishap puts a word of its own in the table's sight, and takes it back by another road."""

from campaigns.clocks import commands as clocks
from campaigns.core.commands import members
from campaigns.core.commands.undo import undo
from campaigns.feed import commands as feed
from campaigns.handouts import commands as handouts
from campaigns.heel.commands.narration import narrate
from campaigns.joining.commands.accepting import accept_invitation
from campaigns.journal.commands import entries, passages
from campaigns.models.campaign import Role
from campaigns.stories.commands import encounters, plots, scenes
from campaigns.table.commands import opening, resolving
from campaigns.table.commands.scenes import play_scene
from characters.commands.creation import create_character
from characters.commands.ownership import delete_character
from characters.commands.retirement import retire_character, write_epitaph
from tests.factories import STORMAN
from tests.pictures import picture

MISHAPS = []


def mishap(function):
    MISHAPS.append(function)
    return function


def played(world, word):
    words = dict.fromkeys(("title", "notes", "foe", "spot", "stakes"), word)
    scene = scenes.add_scene(actor=world.gm, story=world.story, **words)
    against = [opening.Opposition(world.bjorn.pk, 1)]
    return scene, play_scene(actor=world.gm, story=world.story, scene=scene.pk, against=against)


def reworded(world, scene):
    words = dict.fromkeys(("title", "notes", "foe", "spot", "stakes"), "Harmless")
    scenes.reveal_scene(actor=world.gm, scene=scene, revealed=False)
    scenes.edit_scene(actor=world.gm, scene=scene, **words)
    scenes.reveal_scene(actor=world.gm, scene=scene)


@mishap
def scene_hidden_then_called_off(world, word):
    scene, conflict = played(world, word)
    scenes.reveal_scene(actor=world.gm, scene=scene, revealed=False)
    resolving.void_conflict(actor=world.gm, conflict=conflict)


@mishap
def scene_removed_then_called_off(world, word):
    scene, conflict = played(world, word)
    scenes.remove_scene(actor=world.gm, scene=scene)
    resolving.void_conflict(actor=world.gm, conflict=conflict)


@mishap
def scene_reworded_then_called_off(world, word):
    scene, conflict = played(world, word)
    reworded(world, scene)
    resolving.void_conflict(actor=world.gm, conflict=conflict)


@mishap
def scene_reworded_then_undone(world, word):
    reworded(world, played(world, word)[0])
    undo(actor=world.gm)


@mishap
def scene_called_off_then_removed(world, word):
    scene, conflict = played(world, word)
    resolving.void_conflict(actor=world.gm, conflict=conflict)
    scenes.remove_scene(actor=world.gm, scene=scene)


@mishap
def prep_hidden(world, word):
    row = world.story.encounters.exclude(pk=world.encounter.pk).first()
    encounters.prepare_encounter(actor=world.gm, encounter=row, title=word, notes=word)
    for revealed in (True, False):
        encounters.reveal_encounter(actor=world.gm, encounter=row, revealed=revealed)


@mishap
def omen_reworded_then_taken_back(world, word):
    told = {"actor": world.gm, "story": world.story}
    plots.edit_plot(**told, doom_2=word)
    clocks.change_doom(**told, filled=2)
    plots.edit_plot(**told, doom_2="Harmless")
    clocks.change_doom(**told, filled=1)


@mishap
def clock_renamed_while_hidden(world, word):
    clock = clocks.add_clock(actor=world.gm, name=word, shown=True)
    for change in ({"filled": 1}, {"shown": False}, {"name": "Harmless"}, {"shown": True}):
        clocks.change_clock(actor=world.gm, clock=clock, **change)


@mishap
def clock_removed(world, word):
    clock = clocks.add_clock(actor=world.gm, name=word, shown=True)
    clocks.remove_clock(actor=world.gm, clock=clock)


@mishap
def picture_removed(world, word):
    image = handouts.prepare_picture(world.gm, picture())
    shown = handouts.show_picture(actor=world.gm, image=image, title=word)
    handouts.remove_handout(actor=world.gm, handout=shown)


@mishap
def handout_renamed_while_hidden(world, word):
    entry = entries.write_entry(actor=world.gm, name=word, text=f"See @{word}.")
    handouts.show_entry(actor=world.gm, entry=entry.pk)
    for change in ({"secrecy": "gm"}, {"name": "The letter"}, {"secrecy": "public"}):
        entries.edit_entry(actor=world.gm, entry=entry, **change)


@mishap
def mention_of_a_secret_name(world, word):
    """The table was only ever shown the new name, and falls back to no other."""
    gm = world.gm
    target = entries.write_entry(actor=gm, name=word, secrecy="gm")
    host = entries.write_entry(actor=gm, name="The inn", text=f"Of @{word}.", secrecy="gm")
    aside = passages.add_passage(actor=gm, entry=world.entry, text=f"By @{word}.", secrecy="gm")
    entries.edit_entry(actor=gm, entry=target, name="The host", secrecy="public")
    entries.edit_entry(actor=gm, entry=host, secrecy="public")
    passages.edit_passage(actor=gm, passage=aside, secrecy="public")
    entries.edit_entry(actor=gm, entry=target, secrecy="gm")


@mishap
def mentioned_and_renamed_while_hidden(world, word):
    target = entries.write_entry(actor=world.gm, name=word)
    passages.add_passage(actor=world.gm, entry=world.entry, text=f"Of @{word}.")
    for change in ({"secrecy": "gm"}, {"name": "The guest"}, {"secrecy": "public"}):
        entries.edit_entry(actor=world.gm, entry=target, **change)
    return {"actor": world.gm, "entry": target}


@mishap
def renamed_entry_hidden_again(world, word):
    entries.edit_entry(**mentioned_and_renamed_while_hidden(world, word), secrecy="gm")


@mishap
def renamed_entry_deleted(world, word):
    entries.delete_entry(**mentioned_and_renamed_while_hidden(world, word))


@mishap
def brackets_taken_off_a_secret_name(world, word):
    gm, name = world.gm, f"Old Tom ({word})"
    target = entries.write_entry(actor=gm, name=name, secrecy="gm")
    aside = passages.add_passage(actor=gm, entry=world.entry, text=f"By @{name}.", secrecy="gm")
    entries.edit_entry(actor=gm, entry=target, name="Old Tom", secrecy="public")
    passages.edit_passage(actor=gm, passage=aside, secrecy="public")


@mishap
def name_that_reached_a_players_passage_and_its_version(world, word):
    target = entries.write_entry(actor=world.gm, name="The drifter")
    own = passages.add_passage(actor=world.owner, entry=world.entry, text="Of @The drifter.")
    entries.edit_entry(actor=world.gm, entry=target, name=word)
    passages.edit_passage(actor=world.owner, passage=own, text=f"Of @{word}. He left.")
    for change in ({"secrecy": "gm"}, {"name": "The drover"}, {"secrecy": "public"}):
        entries.edit_entry(actor=world.gm, entry=target, **change)


def added_to_by_a_player(world, word):
    entry = entries.write_entry(actor=world.gm, name="The miller", text=f"He is {word}.")
    passage = entry.passages.get()
    passages.edit_passage(actor=world.owner, passage=passage, text=f"He is {word}. And tall.")
    return passage


@mishap
def shared_passage_removed(world, word):
    passages.remove_passage(actor=world.gm, passage=added_to_by_a_player(world, word))


@mishap
def shared_entry_deleted(world, word):
    entries.delete_entry(actor=world.gm, entry=added_to_by_a_player(world, word).entry)


@mishap
def shared_versions_erased(world, word):
    for order in ("pk", "-pk"):
        passage = added_to_by_a_player(world, word)
        passages.edit_passage(actor=world.gm, passage=passage, text="Harmless")
        for version in passage.versions.order_by(order):
            passages.erase_passage_version(actor=world.gm, version=version)


@mishap
def shared_list_marked_afresh(world, word):
    for erased in (False, True):
        text = f"1) Ask {word}\n- [ ] Find {word}\n\nHe is {word}.\n\n- Mind {word}."
        passage = entries.write_entry(actor=world.gm, name="Leads", text=text).passages.get()
        text = f"1) Go\n2) Ask {word}\n- [x] Find {word}\n> He is {word}.\n- Run. Mind {word}."
        passages.edit_passage(actor=world.owner, passage=passage, text=text)
        if erased:
            passages.erase_passage_version(actor=world.gm, version=passage.versions.get())
        entries.delete_entry(actor=world.gm, entry=passage.entry)


def added_to_by_the_gm(world, word):
    passage = entries.write_entry(actor=world.owner, name="The mill", text="Old.").passages.get()
    for actor, more in ((world.gm, f"It is {word}."), (world.owner, "And damp.")):
        passages.edit_passage(actor=actor, passage=passage, text=f"{passage.text} {more}")
    return passage


@mishap
def players_passage_removed(world, word):
    passages.remove_passage(actor=world.gm, passage=added_to_by_the_gm(world, word))


@mishap
def players_passage_removed_once_the_gms_version_is_erased(world, word):
    passage = added_to_by_the_gm(world, word)
    passages.erase_passage_version(actor=world.gm, version=passage.versions.get(writer=world.gm))
    passages.remove_passage(actor=world.gm, passage=passage)


@mishap
def players_versions_erased(world, word):
    passage = added_to_by_the_gm(world, word)
    passages.edit_passage(actor=world.gm, passage=passage, text="Harmless")
    for version in passage.versions.order_by("pk"):
        passages.erase_passage_version(actor=world.gm, version=version)


@mishap
def narration_reworded_or_rubbed_out(world, word):
    told = {"actor": world.owner, "game": world.game}
    for text in (word, "Harmless"):
        narrate(**told, part="opening", text=text)
    for text in (word, ""):
        narrate(**told, part="scenario", number=1, text=text)


@mishap
def line_mended_or_removed(world, word):
    said = [feed.post_message(actor=world.gm, text=word, kind="narration") for _ in range(2)]
    feed.edit_message(actor=world.gm, message=said[0], text="Harmless")
    feed.remove_message(actor=world.gm, message=said[1])


@mishap
def epitaph_removed(world, word):
    own = {"actor": world.other, "character": create_character(actor=world.other, sheet=STORMAN)}
    retire_character(**own)
    write_epitaph(**own, epitaph=word)
    undo(actor=world.other)
    for epitaph in (word, ""):
        write_epitaph(**own, epitaph=epitaph)


@mishap
def character_deleted(world, word):
    character = create_character(actor=world.gm, sheet=STORMAN, notes=word)
    delete_character(actor=world.gm, character=character)


@mishap
def renamed_while_a_players_note_was_sheltered(world, word):
    entry = entries.write_entry(actor=world.gm, name=word)
    note = passages.add_passage(actor=world.owner, entry=entry, text="Mine.", secrecy="own")
    entries.edit_entry(actor=world.gm, entry=entry, secrecy="gm")
    passages.edit_passage(actor=world.owner, passage=note, text="Mine still.")
    entries.edit_entry(actor=world.gm, entry=entry, name="The ferry", secrecy="public")


def with_a_former_gms_note(world, name):
    world.campaign.invitations.filter(kind="demo").delete()  # It would keep their role as it is.
    members.change_member(actor=world.gm, member=world.owner, role=Role.GM)
    entry = entries.write_entry(actor=world.gm, name=name, secrecy="gm")
    passages.add_passage(actor=world.owner, entry=entry, text="Mine.", secrecy="own")
    members.change_member(actor=world.gm, member=world.owner, role=Role.PLAYER)
    return entry


@mishap
def gm_stood_down(world, word):
    with_a_former_gms_note(world, word)


@mishap
def renamed_and_deleted_after_a_gm_stood_down(world, word):
    entry = with_a_former_gms_note(world, "Harmless")
    entries.edit_entry(actor=world.gm, entry=entry, name=word)
    entries.delete_entry(actor=world.gm, entry=entry)


@mishap
def renamed_and_deleted_while_a_gm_was_away(world, word):
    world.campaign.invitations.filter(kind="demo").delete()
    members.change_member(actor=world.gm, member=world.owner, role=Role.GM)
    entry = entries.write_entry(actor=world.gm, name="Harmless", secrecy="gm")
    passages.add_passage(actor=world.owner, entry=entry, text="Mine.", secrecy="own")
    members.remove_member(actor=world.owner, member=world.owner)
    entries.edit_entry(actor=world.gm, entry=entry, name=word)
    entries.delete_entry(actor=world.gm, entry=entry)
    accept_invitation(user=world.owner.user, code=world.campaign.invitations.get(kind="join").code)


@mishap
def shared_passage_removed_by_a_gm_who_stood_down(world, word):
    world.campaign.invitations.filter(kind="demo").delete()
    members.change_member(actor=world.gm, member=world.other, role=Role.GM)
    passage = entries.write_entry(actor=world.other, name="The ox", text=word).passages.get()
    passages.edit_passage(actor=world.owner, passage=passage, text=f"{word}\n\nIt is lame.")
    passages.remove_passage(actor=world.other, passage=passage)
    members.change_member(actor=world.gm, member=world.other, role=Role.PLAYER)


@mishap
def shared_passages_taken_back_after_their_gm_stood_down(world, word):
    world.campaign.invitations.filter(kind="demo").delete()
    members.change_member(actor=world.gm, member=world.other, role=Role.GM)
    entry = entries.write_entry(actor=world.other, name="The ass")
    both = [passages.add_passage(actor=world.other, entry=entry, text=word) for _ in range(2)]
    for passage in both:
        passages.edit_passage(actor=world.owner, passage=passage, text=f"{word}\n\nIt is lame.")
    members.change_member(actor=world.gm, member=world.other, role=Role.PLAYER)
    passages.remove_passage(actor=world.gm, passage=both[0])
    passages.edit_passage(actor=world.gm, passage=both[1], text="Harmless")
    for version in both[1].versions.order_by("pk"):
        passages.erase_passage_version(actor=world.gm, version=version)
