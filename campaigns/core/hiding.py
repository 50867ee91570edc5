"""A line of the log is shown to nobody who cannot see what it is about.

When that is shown again the line comes back, unless it has been renamed: the old name may be the
very secret.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache, partial

from django.apps import apps
from django.db.models import Q, QuerySet

from campaigns.models.campaign import Campaign, Membership, Role
from campaigns.models.event import FOLLOWING, Audience, Event

WIDEST_FIRST = (Audience.TABLE, Audience.GM, Audience.ACTOR, Audience.NOBODY)
# After one of these, someone may have lost their place, or their place as a GM.
LOSSES = ("member.role", "member.removed", "member.left", "member.reentered", "campaign.deleted")
# These give away more of a thing than its name, so once hidden they stay so.
TELL_MORE = (
    ("scene", "conflict.opened"),
    ("scene", "undo"),
    ("entry", "journal.linked"),
    ("entry", "journal.unlinked"),
)


@dataclass(frozen=True)
class Readers:
    """Who can see a thing, and under what name. The table may not read what is `withheld`."""

    name: str = ""
    table: bool = False
    gms: bool = True
    members: Collection[int] = ()
    withheld: Collection[str] = ()

    def audience_for(self, line: Event) -> Audience:
        may_return = self._is_named_in(line.text) and (line.about, line.kind) not in TELL_MORE
        widest = line.meant_for if may_return else line.audience
        table = self.table and not any(words in line.text for words in self.withheld)
        may_read = (table, self.gms, line.actor_id in self.members, True)
        start = WIDEST_FIRST.index(Audience(widest))
        return WIDEST_FIRST[may_read.index(True, start)]

    def _is_named_in(self, text: str) -> bool:
        """Not as a nickname within an earlier name."""
        before, name, after = text.rpartition(f"“{self.name}”")
        within = before.count("“") > before.count("”") or after.count("”") > after.count("“")
        return bool(name) and not within


GONE = Readers()


def follow(campaign: Campaign, said: Iterable[Event]) -> None:
    """Gives an act's unsaved lines their audience, and earlier lines about the same things."""
    for line in (line for line in said if line.about):
        pk = line.data[line.about]
        readers = _readers(campaign, line.about, pk)
        line.audience = readers.audience_for(line)
        if line.kind == "undo" and readers.table and line.audience != Audience.TABLE:
            line.data["hides"] = True  # What was done in secret has been shown since.
        log = Event.objects.filter(FOLLOWING, campaign=campaign, about=line.about)
        for earlier in log.filter(**{f"data__{line.about}": pk}).defer("changes"):
            was, earlier.audience = Audience(earlier.audience), readers.audience_for(earlier)
            if WIDEST_FIRST.index(earlier.audience) > WIDEST_FIRST.index(was):
                line.data["hides"] = True
            if readers is GONE:
                earlier.data[line.about] = None
            if earlier.audience != was or readers is GONE:
                earlier.save(update_fields=["audience", "data"])
        if readers is GONE:
            line.data[line.about] = None


def follow_role(member: Membership) -> None:
    """Their private lines about the GM's secrets go, or come back, with their place as a GM."""
    readers = cache(partial(_readers, member.campaign, "entry"))
    theirs = Event.objects.filter(FOLLOWING, campaign=member.campaign, about="entry", actor=member)
    private = Q(meant_for=Audience.ACTOR) | Q(audience=Audience.ACTOR)
    for line in theirs.filter(private).defer("changes"):
        if isinstance(pk := line.data.get("entry"), int) and readers(pk) is not GONE:
            line.audience = readers(pk).audience_for(line)
            line.save(update_fields=["audience"])


def return_to_scene(line: Event) -> bool:
    """A conflict opens in its scene's words. If it comes to nothing, they are the scene's again.

    True if that hides them, as it does once the scene has been hidden, though it be shown again.
    """
    if "scene" not in line.data:
        return False
    line.about, scene = "scene", line.data["scene"]  # An export gives a removed scene no id.
    since = Event.objects.filter(FOLLOWING, campaign=line.campaign, seq__gt=line.seq)
    hidings = since.filter(about="scene", data__scene=scene, data__hides=True)
    readers = GONE if not scene or hidings.exists() else _readers(line.campaign, line.about, scene)
    line.audience = readers.audience_for(line)
    line.save(update_fields=["about", "audience"])
    return line.audience != Audience.TABLE


def untell(undone: QuerySet[Event]) -> bool:
    """What an act gave away of the plot is secret again once the act is undone. True if any was."""
    by_computer = undone.filter(kind__in=("message.narration", "clock.ticked"), actor=None)
    told = by_computer.update(audience=Audience.NOBODY)
    for ending in undone.filter(kind="story.ended", data__has_key="villain"):
        del ending.data["villain"]
        ending.save(update_fields=["data"])
    return bool(told)


def drop_lines_of(campaign: int, entry: int) -> None:
    """For an entry that goes without a line of its own. Even private lines would keep its name."""
    lines = Event.objects.filter(FOLLOWING, campaign=campaign, about="entry", data__entry=entry)
    lines.update(audience=Audience.NOBODY)


def ends_access(event: Event) -> bool:
    """Whether someone may now be shown less than they were."""
    return bool(event.data.get("hides")) or event.kind in LOSSES


def _readers(campaign: Campaign, about: str, pk: int) -> Readers:
    if not (row := apps.get_model("campaigns", about)._base_manager.filter(pk=pk).first()):
        return GONE
    return Readers(
        name=row.title if hasattr(row, "title") else row.name,
        table=row.visible_to(Membership.stand_in(campaign, Role.SPECTATOR)),
        gms=row.visible_to(Membership.stand_in(campaign, Role.GM)),
        members={member.pk for member in campaign.members.all() if row.visible_to(member)},
        withheld=getattr(row, "withheld", ()),
    )
