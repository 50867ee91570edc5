"""Fills a server's database with what a measure needs. It runs inside that server's Django."""

import json
from dataclasses import replace
from itertools import cycle, islice

from django.conf import settings
from django.db import transaction
from django.test import Client
from django.urls import reverse

from campaigns.core.act import acting_in
from campaigns.models.event import Event, Involvement
from campaigns.stories.commands import stories
from campaigns.table.commands import sessions
from characters.commands.boxes import check_box
from heartbreaker.accounts.people import new_guest
from heartbreaker.rules.validation import MAX_BOXES
from tests.factories import STORMAN, CharacterFactory, MemberFactory

CSRF = "c" * 32
# Storman, with room for a whole run's taps on one trait.
TAPPED = replace(STORMAN, traits=(replace(STORMAN.traits[0], boxes=MAX_BOXES), *STORMAN.traits[1:]))


@transaction.atomic
def say(name, arguments):
    print(json.dumps(globals()[name](**json.loads(arguments))))


def member(**fields):
    return MemberFactory(user=new_guest("Olive"), **fields)


def cookie(who):
    client = Client()
    client.force_login(who.user)
    session, csrf = settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME
    return f"{session}={client.cookies[session].value}; {csrf}={CSRF}"


def tables(count, tapped=True):
    """Each is a campaign of its own, with one player and their character."""
    characters = [
        CharacterFactory(owner=member(), sheet=TAPPED if tapped else STORMAN) for _ in range(count)
    ]
    return [
        {
            "cookie": cookie(character.owner),
            "csrf": CSRF,
            "live": f"/live/{character.campaign_id}/",
            "action": reverse("check_box", args=[character.pk]),
            "trait": character.traits.first().pk,
            "page": reverse("sheet", args=[character.pk]),
        }
        for character in characters
    ]


def peers_sheet():
    return [{"name": t.name, "boxes": t.boxes, "checked": 0} for t in TAPPED.traits]


def _party(size):
    gm = member(role="gm")
    party = [CharacterFactory(owner=member(campaign=gm.campaign)) for _ in range(size)]
    return gm, party, stories.frame_story(actor=gm, title="A", characters=[c.pk for c in party])


def planner(characters):
    gm, _, story = _party(characters)
    return {"planner": {"cookie": cookie(gm), "page": reverse("story", args=[story.pk])}}


def long_log(events):
    """One real act by each of six characters, copied until the log is that long."""
    gm, party, story = _party(6)
    stories.start_story(actor=gm, story=story)
    sessions.open_session(actor=gm, characters=[character.pk for character in party])
    for character in party:
        check_box(actor=gm, character=character, trait=character.traits.first().pk, why="Because.")
    with acting_in(gm.campaign):
        _copy_log(gm.campaign, party, events)
    routes = {"table": gm.campaign_id, "sheet": party[0].pk, "chronicle": gm.campaign_id}
    return {
        route: {"cookie": cookie(gm), "page": reverse(route, args=[pk])}
        for route, pk in routes.items()
    }


def _copy_log(campaign, party, length):
    real = campaign.events.filter(kind="box.checked").order_by("seq").values()
    acts = list(islice(cycle(zip(real, party, strict=True)), length - campaign.seq))
    copies = Event.objects.bulk_create(
        Event(**{**event, "id": None, "seq": seq, "act": seq})
        for seq, (event, _) in enumerate(acts, campaign.seq + 1)
    )
    Involvement.objects.bulk_create(
        Involvement(event=event, character=character, seq=event.seq)
        for event, (_, character) in zip(copies, acts, strict=True)
    )
    campaign.seq = length
    campaign.save()
