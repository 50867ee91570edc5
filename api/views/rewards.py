from dataclasses import dataclass, field

from rest_framework.serializers import ChoiceField

from api import routing
from campaigns.models.campaign import Membership
from characters.commands import spending
from characters.models import Character
from characters.queries import rewards
from characters.queries.details import CharacterDetails, character_details
from characters.queries.rewards import LedgerEntry, Offer
from characters.queries.values import sheet_of
from heartbreaker.rules.rewards import PURCHASES, Order
from heartbreaker.rules.sheet import Tag


@dataclass(frozen=True)
class ItemShare:
    name: str
    boxes: int


@dataclass(frozen=True)
class Spend:
    """`new_trait` takes `category` and `name`; `add_box`, `trait`; `new_item`, `name` and
    `traits`; `improve_item`, `item` and the `traits` with the boxes to add; `heal`, nothing."""

    kind: str = field(metadata={"serializer_field": ChoiceField(list(PURCHASES))})
    name: str = ""
    category: str | None = None
    tag: Tag | None = None
    trait: int | None = None
    item: int | None = None
    traits: list[ItemShare] = field(default_factory=list)


@routing.post("characters/<int:pk>/spend/", on=Character)
def spend_reward(viewer: Membership, character: Character, body: Spend) -> CharacterDetails:
    """Spends one point, between stories."""
    shares = tuple((share.name, share.boxes) for share in body.traits)
    order = Order(**vars(body) | {"traits": shares})
    spending.spend_reward(actor=viewer, character=character, order=order)
    return character_details(viewer, character)


@routing.get("characters/<int:pk>/offers/", on=Character)
def list_offers(viewer: Membership, character: Character) -> list[Offer]:
    """The five purchases, each with its effect on the next story, or why it is unavailable."""
    return rewards.offers(viewer, character, sheet_of(character))


@routing.get("characters/<int:pk>/ledger/", on=Character)
def list_ledger(viewer: Membership, character: Character) -> list[LedgerEntry]:
    """Reward points earned and spent, latest first."""
    return rewards.ledger(viewer, character)
