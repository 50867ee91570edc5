import pytest

from campaigns.core.commands.undo import undo
from campaigns.stories.commands.casts import sit_out
from campaigns.stories.commands.endings import end_story
from characters.commands.spending import spend_reward
from characters.commands.storing import pay
from characters.models import Character
from characters.queries.rewards import ledger, offers
from characters.queries.values import sheet_of
from heartbreaker.rules.rewards import PURCHASES, Order
from heartbreaker.rules.sheet import Category
from tests.checks import race, refused, state_of_play
from tests.clients import Pages
from tests.table.play import with_options


def box_of(character, name):
    return Order("add_box", trait=character.traits.get(name=name).pk)


def spend(character, order):
    spend_reward(actor=character.owner, character=character, order=order)


@pytest.mark.parametrize("kind", PURCHASES)
def test_each_purchase_costs_a_point_and_can_be_undone(other, ysolde, kind):
    before, sheet = state_of_play(), sheet_of(ysolde)
    ids = {"trait": sheet.life.id, "item": sheet.items[0].id}
    shares = (("Warm", 3 if kind == "new_item" else 2),)
    spend(ysolde, Order(kind, "New", Category.KNOWLEDGE, traits=shares, **ids))
    assert sheet_of(ysolde).all_traits != sheet.all_traits
    assert [(line.points, line.balance) for line in ledger(other, ysolde)] == [(-1, 1), (2, 2)]
    undo(actor=other)
    assert state_of_play() == before


@pytest.mark.parametrize(("kind", "boxes"), [("new_item", 3), ("improve_item", 2)])
def test_the_log_keeps_the_names_of_an_items_traits_after_an_undo(other, ysolde, kind, boxes):
    item = sheet_of(ysolde).items[0].id
    spend(ysolde, Order(kind, "Cloak", item=item, traits=(("Smells of rain", boxes),)))
    undo(actor=other)
    assert "Smells of rain" in Pages(other).read("log", other.campaign_id)


def test_a_draft_follows_a_purchase(ysolde, draft):
    spend(ysolde, box_of(ysolde, "Wry"))
    draft.refresh_from_db()
    assert draft.pool == 39


def test_rewards_wait_for_the_story_to_end_even_when_sitting_out(gm, ysolde, story):
    sit_out(actor=gm, story=story, character=ysolde)
    with refused("in_story"):
        spend(ysolde, Order("heal"))
    assert all("between stories" in o.unavailable for o in offers(gm, ysolde, sheet_of(ysolde)))
    end_story(actor=gm, story=story, confirm_unplayed=True)
    spend(ysolde, Order("heal"))
    assert sheet_of(ysolde).life.checked == 0


@pytest.mark.parametrize("status", ["dead", "retired", "at_deaths_door"])
def test_healing_never_raises_the_dead(ysolde, status):
    ysolde.status = status
    ysolde.save()
    with refused(status):
        spend(ysolde, Order("heal"))


def test_another_player_cannot_spend(owner, ysolde):
    with refused("not_yours"):
        spend_reward(actor=owner, character=ysolde, order=Order("heal"))


def test_life_growth_is_counted_across_purchases(campaign, other, ysolde):
    with_options(campaign, life_growth=1)
    spend(ysolde, box_of(ysolde, "Life"))
    with refused("life_growth"):
        spend(ysolde, box_of(ysolde, "Life"))
    boxes = offers(other, ysolde, sheet_of(ysolde))[0].traits
    assert [box.name for box in boxes if box.unavailable] == ["Life"]


def test_ten_purchases_racing_for_one_point_buy_one_thing(transactional_db, storman):
    pay(storman, 1, "A gift")
    traits = storman.traits.count()

    def buy(number):
        spend(Character.objects.get(), Order("new_trait", f"Lore {number}", Category.KNOWLEDGE))

    results = race(10, buy)
    assert [problem.code for problem in results if problem] == ["no_rewards"] * 9
    assert (Character.objects.get().rewards, storman.traits.count()) == (0, traits + 1)
