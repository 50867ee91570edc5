from datetime import timedelta
from random import Random
from typing import Any

from django.db import transaction
from django.db.models import F
from django.urls import reverse

from campaigns.core.commands.campaigns import change_campaign
from campaigns.demo import interlude, past
from campaigns.demo.party import Party, gather, script
from campaigns.journal.commands.entries import write_entry
from campaigns.journal.commands.passages import add_passage
from campaigns.models.campaign import Campaign, Invitation, Membership
from campaigns.models.journal import EntryKind, Secrecy
from campaigns.models.plot import Plot
from campaigns.models.story import Story
from campaigns.stories.commands.drafts import draft_story
from campaigns.stories.commands.plots import edit_plot
from campaigns.stories.queries.plots import entry_for, fill_in, plotter_for
from characters.models import LedgerLine
from heartbreaker.rules.prep.frames import Frame
from heartbreaker.rules.prep.kinds import Danger


@transaction.atomic
def install() -> dict[str, str]:
    """Adds the demo unless it is there, and gives the path that enters it as each member."""
    links = Invitation.objects.filter(kind=Invitation.Kind.DEMO, campaign__deleted_at=None)
    if not links.exists():
        _build(script("campaign"))
    present = links.filter(member__removed=False).order_by("pk")
    paths = {link.member: reverse("join", args=[link.code]) for link in present if link.member}
    players = [path for member, path in paths.items() if not member.is_gm]
    alone = {"Play now, against the computer": f"{players[0]}?play"} if players else {}
    return alone | {_label(member): path for member, path in paths.items()}


def _label(member: Membership) -> str:
    character = member.characters.first()
    if member.is_gm or not character:
        return f"As {member.name}, the {member.get_role_display()}"
    return f"As {member.name}, a player, with {character.name}"


def _build(told: dict[str, Any]) -> None:
    gm, party = gather(told["name"], told["members"])
    past.play(gm, party, script("past"))
    _set_back(gm.campaign, timedelta(weeks=1))
    change_campaign(actor=gm, ruleset={"dice": "server"})
    interlude.play_heel(party["Storman"].owner, told["heel"])
    for entry in told["journal"]:
        _write(gm, party, entry)
    story = past.frame(gm, party, told["next"])
    _plot(gm, story, told["next"]["plot"])
    draft_story(actor=gm, story=story, danger=Danger.FAIR, seed=told["next"]["seed"])
    for member in gm.campaign.members.all():
        gm.campaign.invitations.create(kind=Invitation.Kind.DEMO, member=member)


def _plot(gm: Membership, story: Story, typed: dict[str, Any]) -> None:
    """The same on every server, as a plot that is merely suggested is not."""
    row, seed = Plot(story=story), Frame(story.title, story.setting, story.premise).text
    suggested = plotter_for(gm, story, Random(seed)).suggest()
    fill_in(row, plotter_for(gm, story, Random(seed)).revise(suggested, typed))
    row.villain_entry, row.place_entry = (entry_for(gm, row, part) for part in ("villain", "place"))
    row.save()
    edit_plot(actor=gm, story=story, **typed)


def _set_back(campaign: Campaign, ago: timedelta) -> None:
    campaign.events.update(at=F("at") - ago)
    LedgerLine.objects.filter(character__campaign=campaign).update(at=F("at") - ago)
    campaign.sessions.update(opened_at=F("opened_at") - ago, ended_at=F("ended_at") - ago)
    campaign.stories.update(started_at=F("started_at") - ago, ended_at=F("ended_at") - ago)


def _write(gm: Membership, party: Party, told: dict[str, Any]) -> None:
    trait = party[told["of"]].traits.get(name=told["trait"]).pk if "of" in told else None
    kind = EntryKind(told["kind"])
    entry = write_entry(actor=gm, name=told["name"], kind=kind, text=told["text"], trait=trait)
    if "secret" in told:
        add_passage(actor=gm, entry=entry, text=told["secret"], secrecy=Secrecy.GM)
