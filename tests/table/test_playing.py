"""Drawing, meddling, standing and resolving."""

import pytest

from campaigns.core.commands.undo import undo
from campaigns.core.queries.events import events
from campaigns.models.campaign import Membership
from campaigns.models.conflict import Conflict
from campaigns.stories.commands.casts import join_story
from campaigns.stories.commands.endings import abandon_story
from campaigns.table.commands import drawing, resolving
from campaigns.table.commands.sessions import take_seat
from characters.queries.values import sheet_of
from heartbreaker.rules.errors import Problem
from tests.checks import race, refused

pytestmark = pytest.mark.usefixtures("conflict")


def said(viewer):
    return events(viewer).last().text


def test_a_draw_checks_a_box_and_shows_the_cost_and_the_chance(owner, play, storman):
    play.draw(storman, "Dark Lore", 4, why="He has read of this bell.")
    assert said(owner) == (
        "Storman the Bold drew on Dark Lore and rolled 4, making it 1 success against 2. "
        "“He has read of this bell.”"
    )
    side = play.side(storman)
    assert (side.cost, side.boxes_left, side.chance) == (1, 25, 1 - 2**-25)
    assert (side.dice[0].trait, side.dice[0].why) == ("Dark Lore", "He has read of this bell.")


def test_treasure_can_be_drawn_on_but_not_life_nor_a_checked_box(play, ysolde):
    play.draw(ysolde, "Never Gutters", 1)
    for trait, code in [("Never Gutters", "no_box_left"), ("Life", "life_not_usable")]:
        with refused(code):
            play.draw(ysolde, trait, 6)


def test_nobody_draws_on_anothers_sheet(other, conflict, play, storman, ysolde):
    with refused("not_yours"):
        play.draw(storman, "Bullied", 6, by=other)
    with refused("unknown_trait"):
        drawing.draw(
            actor=other, conflict=conflict, character=ysolde.pk, trait=storman.traits.first().pk
        )


def test_the_log_says_when_the_gm_acts_for_a_player(gm, play, storman, ysolde):
    play.draw(storman, "Bullied", 6, by=gm)
    play.cast(storman, "white", ysolde, by=gm)
    play.stand(storman, by=gm)
    assert all("Gwen acted for them" in event.text for event in list(events(gm))[-3:])


def test_only_the_gm_undoes_a_draw_and_it_then_rolls_afresh(gm, owner, play, storman):
    play.draw(storman, "Bullied", 1)
    with refused("gm_only"):
        undo(actor=owner, seq=events(owner).last().seq)
    undo(actor=gm)
    play.draw(storman, "Bullied", 6)
    rolls = events(owner).filter(kind="conflict.drew")
    assert [(event.data["die"], event.undone) for event in rolls] == [(1, True), (6, False)]
    assert [die.face for die in play.side(storman).dice] == [6]


def test_a_black_stone_turns_a_result_and_cancels_standing(gm, play, storman, ysolde):
    play.draw(ysolde, "Wry", 5)
    play.stand(ysolde)
    play.cast(storman, "black", ysolde)
    assert (
        said(gm) == "Storman the Bold cast a black stone on Ysolde Marrow’s roll, "
        "making it 0 successes against 1."
    )
    with refused("not_standing"):
        play.resolve(ysolde)
    with refused("cost_changed"):
        play.stand(ysolde, cost=0)
    with refused("not_in_hand"):
        play.cast(storman, "black", ysolde)


def test_law_and_chaos_replace_a_die_once(gm, dice, play, storman, ysolde):
    play.draw(storman, "Bullied", 2)
    own, foe = play.side(storman).dice[0].id, play.side(storman).opposition[2].id
    play.cast(ysolde, "law", storman, replace=own)
    dice.append(1)
    play.cast(ysolde, "chaos", storman, replace=foe)
    assert (
        "on the opposition to Storman the Bold: a 6 became a 1, making it 1 success against 0."
        in said(gm)
    )
    law, chaos = play.side(storman).dice[0], play.side(storman).opposition[2]
    assert (law.kind, law.face, law.cast_by, law.trait) == ("law", 4, "Ysolde Marrow", "Bullied")
    assert (chaos.kind, chaos.successes) == ("chaos", -1)
    with refused("already_replaced"):
        play.cast(storman, "law", storman, replace=foe)


def test_a_cast_names_a_die_exactly_when_it_replaces_one(play, storman, ysolde):
    theirs, mine = play.side(ysolde).opposition[0].id, play.side(storman).opposition[0].id
    for kind, options, code in [
        ("law", {}, "which_die"),
        ("law", {"replace": mine}, "no_such_die"),
        ("law", {"replace": theirs, "die": 4}, "not_rolled"),
        ("white", {"replace": theirs}, "replaces_nothing"),
        ("chaos", {"replace": theirs, "die": 4}, "dice_not_typed"),
    ]:
        with refused(code):
            play.cast(storman, kind, ysolde, **options)


def test_meddling_takes_a_story_a_seat_and_some_opposition(gm, conflict, play, storman, bjorn):
    with refused("not_in_story"):
        play.cast(bjorn, "white", storman)
    join_story(actor=gm, story=play.story, character=bjorn)
    with refused("not_seated"):
        play.cast(bjorn, "white", storman)
    take_seat(actor=bjorn.owner, session=conflict.session, character=bjorn.pk)
    play.cast(bjorn, "white", storman)
    play.open({bjorn: []})
    with refused("no_opposition"):
        play.cast(storman, "white", bjorn)


def test_resolving_takes_those_who_stand_and_closes_with_the_last(
    gm, conflict, play, storman, ysolde
):
    with refused("not_standing"):
        play.resolve()
    play.stand(storman)
    play.resolve()
    assert said(gm) == "Storman the Bold lost with 0 successes against 2, and checked 2 Life."
    assert (conflict.status, sheet_of(storman).life.checked) == ("open", 2)
    with refused("already_resolved"):
        play.cast(ysolde, "white", storman)
    play.draw(ysolde, "Wry", 4)
    play.stand(ysolde)
    play.resolve(ysolde)
    assert (said(gm), conflict.status) == ("Ysolde Marrow won with 1 success against 1.", "closed")


def test_the_gm_may_spare_what_is_owed_and_no_more(owner, conflict, play, storman):
    play.stand(storman)
    with refused("gm_only"):
        resolving.resolve(actor=owner, conflict=conflict)
    with refused("spare_whom"):
        play.resolve(spare=1)
    with refused("bad_spare"):
        play.resolve(storman, spare=3)
    play.resolve(storman, spare=1)
    side = play.side(storman)
    assert (side.outcome, side.spared, side.life_lost) == ("lost", 1, 1)


def test_an_encounter_is_played_once_resolved_for_its_own_character(play, story, storman, ysolde):
    play.void()
    linked = story.encounters.filter(name__in=["Dark Lore", "Rivers"])
    play.open({storman: [], ysolde: []}, encounters=[encounter.pk for encounter in linked])
    play.stand(storman)
    play.resolve()
    play.void()
    assert [encounter.name for encounter in story.encounters.filter(played=True)] == ["Dark Lore"]


def test_voiding_costs_no_life_and_gives_nothing_back(conflict, play, story, storman):
    play.draw(storman, "Bullied", 1)
    play.void()
    story.refresh_from_db()
    sheet = sheet_of(storman)
    assert (story.left, sheet.life.checked, sheet.usable_boxes) == (33, 0, 25)
    assert (conflict.status, play.side(storman).outcome) == ("void", "void")
    with refused("conflict_over"):
        play.stand(storman)


def test_abandoning_a_story_voids_its_conflicts(gm, conflict, story):
    abandon_story(actor=gm, story=story)
    conflict.refresh_from_db()
    assert conflict.status == "void"


@pytest.mark.django_db(transaction=True)
def test_racing_for_the_last_box_rolls_one_die(owner, conflict, dice, storman):
    dice.extend([6] * 8)
    bullied = storman.traits.get(name="Bullied").pk

    def attempt(number):
        actor, row = Membership.objects.get(pk=owner.pk), Conflict.objects.get(pk=conflict.pk)
        drawing.draw(actor=actor, conflict=row, character=storman.pk, trait=bullied)

    assert sum(not isinstance(result, Problem) for result in race(8, attempt)) == 1
    assert len(dice) == 7
