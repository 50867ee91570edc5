"""Steps that the journal's commands share."""

from campaigns.core.access import require_player
from campaigns.core.act import record
from campaigns.journal.queries import visible
from campaigns.models.campaign import Membership
from campaigns.models.event import Audience
from campaigns.models.journal import Entry, Secrecy, Written, narrowest
from heartbreaker.rules.errors import Forbidden, Refusal


def require_writable(actor: Membership, entry: Entry) -> None:
    require_player(actor, "write in the journal")
    if entry.deleted_at:
        raise Refusal("entry_deleted", f"“{entry.name}” has been deleted. Restore it first.")


def require_keeper(actor: Membership, written: Written, to: str) -> None:
    if not visible.keeps(actor, written):
        raise Forbidden("not_yours", f"Only its author or the GM can {to}.")


def allowed_secrecy(actor: Membership, secrecy: Secrecy, written: Written | None = None) -> Secrecy:
    if secrecy in visible.secrecies(actor, written):
        return secrecy
    if written:
        require_keeper(actor, written, "change who reads it")
    if secrecy == Secrecy.GM:
        raise Forbidden("gm_only", "Only the GM can keep a secret as the GM.", field="secrecy")
    raise Forbidden("not_yours", "Only its author can make it their own.", field="secrecy")


def require_no_more_readers(was: str, *secrecies: str | None) -> None:
    """`was` is who could read it when its writer began, if that is known."""
    if narrowest(was, *secrecies) != narrowest(*secrecies):
        detail = "That was not saved: it has been revealed since you began. Look at who reads it."
        raise Refusal("out_of_date", detail)


def audience_of(*secrecies: str) -> Audience:
    if Secrecy.OWN in secrecies:
        return Audience.ACTOR
    return Audience.GM if Secrecy.GM in secrecies else Audience.TABLE


def note(
    kind: str, text: str, entry: Entry, secrecy: str = Secrecy.PUBLIC, *, hides: bool = False
) -> None:
    """Logs it for those who can read both the entry and a passage of that secrecy.

    With `hides`, the open pages of everyone else catch up too.
    """
    data, audience = {"name": entry.name}, audience_of(secrecy)
    record(f"journal.{kind}", text, data=data, audience=audience, about=entry, hides=hides)
