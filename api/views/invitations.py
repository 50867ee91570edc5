from dataclasses import dataclass

from api import routing
from api.views.campaigns import CampaignReply
from campaigns.commands import joining
from heartbreaker.accounts.models import User


@dataclass(frozen=True)
class Acceptance:
    """`name` defaults to the account's. `persona` is for a seat in Achilles' Heel."""

    name: str = ""
    persona: str = ""


@routing.post("invites/<str:code>/accept/")
def accept_invitation(user: User, code: str, body: Acceptance) -> CampaignReply:
    """Answers with the campaign or the game that was joined."""
    member = joining.accept_invitation(user=user, code=code, name=body.name, persona=body.persona)
    return CampaignReply.of(member)
