"""Random play leaves every patched screen equal to a fresh load: neither stale, nor told too much.

RANDOM_TABLES sets how many tables are played.
"""

import json
import os
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from django.test import Client
from django.urls import reverse

from campaigns.core.commands.undo import undo
from campaigns.core.regions import Screen
from campaigns.feed.commands import post_message
from campaigns.live import drawing
from campaigns.live.admission import Ticket
from campaigns.live.listener import Listener
from campaigns.models.campaign import Membership, Role
from campaigns.stories.commands.drafts import draft_story
from campaigns.table.commands.drawing import explain_draw
from campaigns.table.commands.scenes import play_scene
from campaigns.table.commands.tv import share_table
from heartbreaker.rules.errors import Problem
from tests.clients import Pages
from tests.live.patched import Page
from tests.table.moves import Moves
from tests.table.play import with_options

TABLES, ROUNDS, NARROW_ACTS = int(os.environ.get("RANDOM_TABLES", "2")), 4, 6
MUST_BE_PUSHED = {"conflict.drew", "conflict.explained", "conflict.stood", "conflict.cast"}


class TableMoves(Moves):
    NARROW = (*("draw", "cast", "explain", "stand") * 2, "draw", "cast", "say", "whisper")

    def wide(self):
        if not self.contests:
            return ["next_scene", "open_conflict"] if self.story else self.possible()
        return [*self.possible(), *["undo", "resolve"] * 10]

    def explain(self):
        contest, character = self.in_conflict()
        where = {"conflict": contest.conflict, "character": character.pk}
        explain_draw(actor=self.by(character), **where, why="Because <b>")

    def say(self):
        post_message(actor=self.chance.choice(self.members[1:]), text="Well *met*")

    def whisper(self):
        sender, hearer = self.chance.sample(self.members[:3], 2)
        post_message(actor=sender, text="Between us", to=[hearer.pk])

    def next_scene(self):
        play_scene(actor=self.members[0], story=self.story)

    def undo(self):
        undo(actor=self.members[0])


class Watcher:
    def __init__(self, client, path, viewer, screen=Screen.TABLE):
        self.client, self.path = client, path
        self.listener = Listener(Ticket(0, "", "", "", None, screen), viewer, None, 0, 0)

    def load(self):
        return Page(self.client.get(self.path).text)


def watchers_of(members):
    gm, campaign = members[0], members[0].campaign
    table, tv = reverse("table", args=[campaign.pk]), reverse("tv", args=[share_table(actor=gm)])
    as_player = Pages(gm)
    as_player.act("view_as", campaign.pk, on="1")
    return [
        *(Watcher(Pages(member), table, member) for member in members),
        Watcher(as_player, table, Membership.stand_in(campaign, Role.PLAYER)),
        Watcher(Client(), tv, Membership.stand_in(campaign, Role.SPECTATOR), Screen.TV),
    ]


def make_a_move(members, chance, typed, narrow):
    """The events of one act that was not refused."""
    log = members[0].campaign.events.order_by("seq")
    seq = log.last().seq
    while not (events := list(log.filter(seq__gt=seq))):
        members[0].refresh_from_db()
        moves = TableMoves(members, chance, typed)
        names = moves.NARROW if narrow and moves.contests else moves.wide()
        with suppress(Problem):
            getattr(moves, chance.choice(names))()
    return events


@pytest.mark.parametrize("seed", range(TABLES))
def test_every_patched_screen_equals_a_fresh_load(seed, gm, owner, other, spectator, story):
    chance, members, typed = Random(seed), [gm, owner, other, spectator], seed % 2
    with_options(gm.campaign, dice="typed" if typed else "server")
    draft_story(actor=gm, story=story, scenes=4, seed=seed)
    watchers, pushed = watchers_of(members), Counter()
    for _ in range(ROUNDS):
        make_a_move(members, chance, typed, narrow=False)
        while not story.conflicts.filter(status="open").exists() and story.is_running:
            make_a_move(members, chance, typed, narrow=False)
            story.refresh_from_db()
        pages = {watcher: watcher.load() for watcher in watchers}
        for _ in range(NARROW_ACTS):
            events = make_a_move(members, chance, typed, narrow=True)
            pushed.update(push(events, pages))
        for watcher, page in pages.items():
            assert page.shown() == watcher.load().shown(), watcher.listener.viewer.name
    assert seed or set(pushed) >= MUST_BE_PUSHED


def push(events, pages):
    """As the room does. Gives the kinds of event that some page had no need to fetch for."""
    seen = {w.listener: [e for e in events if e.visible_to(w.listener.viewer)] for w in pages}
    hearing = {listener: theirs for listener, theirs in seen.items() if theirs}
    messages = drawing.messages(events[0].campaign_id, events[-1].seq, hearing)
    for watcher in (each for each in pages if each.listener in messages):
        message = json.loads(messages[watcher.listener])
        if message["regions"] is None:
            pages[watcher] = watcher.load()
            continue
        for region in message["regions"]:
            assert "csrfmiddlewaretoken" not in region
            pages[watcher].place(region)
        yield from (event["kind"] for event in message["events"])


def test_nothing_is_drawn_for_one_who_may_since_have_lost_their_place(gm, play, conflict, storman):
    listener = Listener(Ticket(0, "", "", "", None, Screen.TABLE), gm, None, 0, 0)
    play.draw(storman, "Intimidate", 5)
    drew = gm.campaign.events.order_by("seq").last()

    def regions():
        message = drawing.messages(gm.campaign_id, drew.seq, {listener: [drew]})[listener]
        return json.loads(message)["regions"]

    assert regions()
    gm.campaign.events.create(seq=drew.seq + 1, act=drew.seq + 1, kind="member.role")
    assert regions() is None
