import pytest

from campaigns.core.commands.undo import undo
from characters.commands.boxes import check_box
from tests.checks import race, refused


def check(actor, character, name, **more):
    trait = character.traits.get(name=name)
    check_box(actor=actor, character=character, trait=trait.pk, **more)
    trait.refresh_from_db()
    return trait.checked


def said(campaign):
    return campaign.events.latest("seq").text


def test_a_player_checks_one_box_at_a_time_until_none_is_left(owner, storman, campaign):
    assert check(owner, storman, "Dark Lore", why="I read the runes") == 1
    assert said(campaign) == "Storman the Bold checked a box of Dark Lore: “I read the runes”"
    assert check(owner, storman, "Dark Lore") == 2
    with refused("no_box_left"):
        check(owner, storman, "Dark Lore")


def test_treasure_is_checked_like_any_trait(other, ysolde):
    assert check(other, ysolde, "Never Gutters") == 1


def test_the_log_says_when_the_gm_acts(gm, storman, campaign):
    check(gm, storman, "Bullied")
    assert said(campaign).endswith("Bullied. (Gwen acted for them.)")


def test_life_and_the_traits_of_others_are_out_of_reach(owner, other, spectator, storman, ysolde):
    with refused("life"):
        check(owner, storman, "Life")
    with refused("unknown_trait"):
        check_box(actor=owner, character=storman, trait=ysolde.traits.first().pk)
    for onlooker in (other, spectator):
        with refused("not_yours"):
            check(onlooker, storman, "Bullied")


@pytest.mark.parametrize("status", ["dead", "retired", "at_deaths_door"])
def test_only_a_character_in_play_checks(owner, storman, status):
    storman.status = status
    storman.save()
    with refused(status):
        check(owner, storman, "Bullied")


def test_in_a_conflict_boxes_are_drawn_instead(owner, storman, conflict):
    with refused("in_conflict"):
        check(owner, storman, "Bullied")


def test_a_player_undoes_their_own_check(owner, storman):
    check(owner, storman, "Bullied")
    undo(actor=owner)
    assert storman.traits.get(name="Bullied").checked == 0


def test_ten_taps_race_for_the_last_box(transactional_db, owner, storman):
    results = race(10, lambda _: check(owner, type(storman).objects.get(), "Bullied"))
    assert sorted(getattr(each, "code", "won") for each in results) == ["no_box_left"] * 9 + ["won"]


def test_a_paused_table_checks_no_box(owner, storman, campaign):
    campaign.paused = True
    campaign.save()
    with refused("paused"):
        check(owner, storman, "Bullied")
