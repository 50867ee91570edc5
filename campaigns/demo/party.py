"""The demo's people and their characters."""

import tomllib
from typing import Any

from campaigns.core.commands.campaigns import create_campaign
from campaigns.joining.commands.accepting import accept_invitation
from campaigns.models.campaign import Membership
from characters.commands.creation import create_character
from characters.models import Character
from heartbreaker.accounts.models import User
from heartbreaker.accounts.people import new_guest
from heartbreaker.resources import SEEDS
from heartbreaker.rules import notation

Party = dict[str, Character]
"""By first name."""


def script(name: str) -> dict[str, Any]:
    return tomllib.loads((SEEDS / f"demo/{name}.toml").read_text(encoding="utf-8"))


def gather(name: str, members: list[str]) -> tuple[Membership, Party]:
    """The table begins with real dice, so that its first story always goes the same way."""
    first, *others = users = [new_guest(member) for member in members]
    gm = create_campaign(user=first, name=name, ruleset={"dice": "typed"})
    code = gm.campaign.invitations.get().code
    files = [(SEEDS / f"sheets/{sample}.txt").read_bytes() for sample in ("storman", "party")]
    sheets = [reading.sheet for file in files for reading in notation.read(notation.decode(file))]
    characters = [
        create_character(actor=accept_invitation(user=user, code=code), sheet=sheet)
        for user, sheet in zip(others, sheets, strict=True)
    ]
    User.objects.filter(pk__in=[user.pk for user in users]).update(is_demo=True)
    return gm, {character.name.split()[0]: character for character in characters}
