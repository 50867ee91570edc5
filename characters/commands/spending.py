"""Spending a Reward point."""

from campaigns.core import control
from campaigns.core.act import command, record
from campaigns.core.news import sheets_changed
from campaigns.models.campaign import Membership
from campaigns.models.event import Undo
from characters.commands.storing import pay, store_sheet
from characters.models import Character
from characters.queries.rewards import cannot_spend
from characters.queries.values import sheet_of
from heartbreaker.rules.rewards import Order, buy


@command
def spend_reward(*, actor: Membership, character: Character, order: Order) -> None:
    control.require_control(actor, character, "spend their Rewards")
    if refusal := cannot_spend(character):
        raise refusal
    sheet = sheet_of(character)
    bought = buy(sheet, order, actor.campaign.rules, life_grown=character.life_grown)
    character.life_grown += bought.sheet.life.boxes - sheet.life.boxes
    store_sheet(character, bought.sheet)
    pay(character, -1, f"Bought {bought.what}")
    sheets_changed.send(None, campaign=actor.campaign)
    # After an undo, this line is all that is left of the names.
    shares = f" ({', '.join(bought.shares)})" if bought.shares else ""
    spent = f"{character.name} spent a Reward on {bought.what}{shares}."
    record(
        "reward.spent",
        spent + control.on_behalf(actor, character),
        data={"character": character.pk, "kind": order.kind, "name": bought.name},
        characters=[character],
        undo=Undo.OWNER,
    )
