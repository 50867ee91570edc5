"""A line of the log is shown to nobody who cannot see what it is about.

When that is shown again the line comes back, unless it has been renamed: the old name may be the
very secret.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.apps import apps

from campaigns.models.campaign import Campaign, Membership, Role
from campaigns.models.event import FOLLOWING, Audience, Event

WIDEST_FIRST = (Audience.TABLE, Audience.GM, Audience.ACTOR, Audience.NOBODY)


@dataclass(frozen=True)
class Readers:
    """Who can see a thing, and under what name. The defaults are those of one that is gone."""

    name: str = ""
    table: bool = False
    gms: bool = True
    members: Collection[int] = ()

    def audience_for(self, line: Event) -> Audience:
        widest = line.meant_for if f"“{self.name}”" in line.text else line.audience
        may_read = (self.table, self.gms, line.actor_id in self.members, True)
        start = WIDEST_FIRST.index(Audience(widest))
        return WIDEST_FIRST[may_read.index(True, start)]


def follow(campaign: Campaign, said: Iterable[Event]) -> None:
    """Gives an act's unsaved lines their audience, and earlier lines about the same things."""
    for line in (line for line in said if line.about):
        pk = line.data[line.about]
        readers = _readers(campaign, line.about, pk)
        line.audience = readers.audience_for(line)
        log = Event.objects.filter(FOLLOWING, campaign=campaign, about=line.about)
        for earlier in log.filter(**{f"data__{line.about}": pk}).defer("changes", "data"):
            if (audience := readers.audience_for(earlier)) == earlier.audience:
                continue
            if WIDEST_FIRST.index(audience) > WIDEST_FIRST.index(Audience(earlier.audience)):
                line.data["hides"] = True
            Event.objects.filter(pk=earlier.pk).update(audience=audience)


def _readers(campaign: Campaign, about: str, pk: int) -> Readers:
    if not (row := apps.get_model("campaigns", about)._base_manager.filter(pk=pk).first()):
        return Readers()
    return Readers(
        name=row.title if hasattr(row, "title") else row.name,
        table=row.visible_to(Membership.stand_in(campaign, Role.SPECTATOR)),
        gms=row.visible_to(Membership.stand_in(campaign, Role.GM)),
        members={member.pk for member in campaign.members.all() if row.visible_to(member)},
    )
