"""Retiring, remembering, handing over, deleting and restoring."""

from datetime import timedelta

from django.utils import timezone

from campaigns.core.commands.undo import undo
from campaigns.core.control import characters_in
from campaigns.stories.commands.endings import end_story
from characters.commands.ownership import delete_character, hand_over, restore_character
from characters.commands.purging import purge_characters
from characters.commands.retirement import retire_character, write_epitaph
from characters.models import Character
from characters.queries.party import restorable_by
from tests.checks import refused
from tests.clients import Api


def pool(story):
    story.refresh_from_db()
    return story.pool


def test_the_retired_leave_a_draft_until_the_gm_undoes_it(gm, owner, storman, draft):
    retire_character(actor=owner, character=storman)
    assert (storman.status, pool(draft)) == ("retired", 22)
    with refused("nothing_to_undo"):
        undo(actor=owner)
    undo(actor=gm)
    assert pool(draft) == 37


def test_nobody_retires_from_a_conflict(owner, storman, conflict):
    with refused("in_conflict"):
        retire_character(actor=owner, character=storman)


def test_deaths_door_has_no_side_exit(gm, owner, storman, play):
    play.face(storman, 6, 6, 6, 6)
    for leave in (retire_character, delete_character):
        with refused("at_deaths_door"):
            leave(actor=owner, character=storman)
    with refused("at_deaths_door"):
        hand_over(actor=gm, character=storman, to=gm.pk)


def test_an_epitaph_is_for_the_departed(owner, other, storman):
    with refused("still_living"):
        write_epitaph(actor=owner, character=storman, epitaph="Too soon.")
    retire_character(actor=owner, character=storman)
    with refused("not_yours"):
        write_epitaph(actor=other, character=storman, epitaph="Good riddance.")
    write_epitaph(actor=owner, character=storman, epitaph=" He talked. ")
    assert storman.epitaph == "He talked."


def test_the_gm_hands_a_character_to_a_player(gm, owner, other, spectator, storman):
    with refused("gm_only"):
        hand_over(actor=owner, character=storman, to=other.pk)
    with refused("not_a_player"):
        hand_over(actor=gm, character=storman, to=spectator.pk)
    hand_over(actor=gm, character=storman, to=other.pk)
    with refused("not_yours"):
        retire_character(actor=owner, character=storman)
    retire_character(actor=other, character=storman)


def test_a_deleted_character_comes_back_whole(gm, owner, other, storman, ysolde, draft):
    delete_character(actor=owner, character=storman)
    assert (list(characters_in(gm)), pool(draft)) == ([ysolde], 22)
    assert [restorable_by(each) for each in (gm, owner, other)] == [[storman], [storman], []]
    with refused("deleted"):
        retire_character(actor=owner, character=storman)
    restore_character(actor=owner, character=storman)
    assert (list(characters_in(gm)), pool(draft)) == ([storman, ysolde], 37)


def test_deleting_breaks_no_story_even_once_it_is_final(gm, owner, storman, ysolde, story):
    with refused("in_story"):
        delete_character(actor=owner, character=storman)
    end_story(actor=gm, story=story, confirm_unplayed=True)
    for character, days in [(storman, 31), (ysolde, 29)]:
        ago = timezone.now() - timedelta(days=days)
        Character.objects.filter(pk=character.pk).update(deleted_at=ago, notes="Tall.")
    purge_characters()
    with refused("not_restorable"):
        restore_character(actor=gm, character=storman)
    restore_character(actor=gm, character=ysolde)
    assert (storman.notes, ysolde.notes, story.encounters.count()) == ("", "Tall.", 14)


def test_the_notes_of_the_deleted_are_left_to_their_player_and_the_gm(gm, owner, other, storman):
    Character.objects.update(notes="Zyzzyva.")
    delete_character(actor=owner, character=storman)
    sheet = f"characters/{storman.pk}/"
    for path in (sheet, f"{sheet}export/", f"campaigns/{gm.campaign_id}/export/"):
        read = ["Zyzzyva" in str(Api(who).get(path)) for who in (gm, owner, other)]
        assert read == [True, True, False]
