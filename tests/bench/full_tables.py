"""Fills a server's database with full tables, each in the middle of a conflict.

It runs inside that server's Django, whether today's or release 1.0.0's, and so uses the names that
1.0.0 had.
"""

import json

from campaigns.commands.campaigns import found_campaign
from campaigns.commands.story import drafts, scenes, stories
from campaigns.commands.table import opening, tv
from django.conf import settings
from django.db import transaction
from django.test import Client
from django.urls import reverse
from heartbreaker.stock.characters import ready_made

from characters.commands.storing import add_character
from heartbreaker.accounts.people import new_guest

CSRF = "c" * 32
PREMISE = "We have tracked the Skeleton Lord to his lair in the Black Swamp."
STONES = 3


@transaction.atomic
def say(count):
    print(json.dumps([_table() for _ in range(count)]))


def _table():
    gm = found_campaign(new_guest("Gwen"), "The Salt Marches")
    party = [add_character(_player(gm, n), r.sheet) for n, r in enumerate(ready_made().values())]
    cast = [character.pk for character in party]
    story = stories.frame_story(actor=gm, title="The Black Swamp", premise=PREMISE, characters=cast)
    drafts.draft_story(actor=gm, story=story, seed=1)
    stories.start_story(actor=gm, story=story)
    scene = story.scenes.first()
    scenes.reveal_scene(actor=gm, scene=scene)
    against = [opening.Opposition(pk, STONES) for pk in cast]
    conflict = opening.open_conflict(actor=gm, story=story, against=against, scene=scene.pk)
    code = tv.share_table(actor=gm)
    stage = {"page": reverse("tv", args=[code]), "live": f"/live/tv/{code}/", "screen": "tv"}
    return {
        "csrf": CSRF,
        "action": reverse("draw_on_trait", args=[conflict.pk]),
        "screens": [_screen(gm), *(_screen(each.owner, each) for each in party), stage],
    }


def _player(gm, number):
    return gm.campaign.members.create(user=new_guest("Olive"), name=f"Player {number}")


def _screen(member, character=None):
    """A player's has `boxes`: the id of a trait, for each box that they can draw on."""
    client = Client()
    client.force_login(member.user)
    session, csrf = settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME
    traits = character.traits.exclude(category="life") if character else []
    return {
        "cookie": f"{session}={client.cookies[session].value}; {csrf}={CSRF}",
        "page": reverse("table", args=[member.campaign_id]),
        "live": f"/live/{member.campaign_id}/",
        "screen": "table",
        "character": character and character.pk,
        "boxes": [trait.pk for trait in traits for _ in range(trait.boxes)],
    }
