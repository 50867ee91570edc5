"""Everyone at a table does things at random, and what must always hold is checked after each.

RANDOM_TABLES sets how many tables are played.
"""

import os
from collections import Counter
from contextlib import suppress
from random import Random

from django.db import transaction
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from campaigns.core.commands.undo import undo
from campaigns.models.conflict import Contest
from campaigns.models.event import STANDING, Event
from campaigns.models.session import Session
from campaigns.models.story import Story
from campaigns.stories.commands.endings import end_story
from campaigns.table.commands import drawing, pausing, resolving, sessions, steps
from heartbreaker.rules.errors import Problem
from tests.checks import state_of_play
from tests.factories import CharacterFactory
from tests.table.moves import Moves
from tests.table.play import with_options

TABLES, STEPS = int(os.environ.get("RANDOM_TABLES", "8")), 70
FRAIL = "{}\nKnowledge: Rivers [ ][ ][ ], Stars [ ][ ]\nLife [x][ ]{}\nRewards: 1"
OPTIONS = st.fixed_dictionaries(
    {
        "dice": st.sampled_from(["server", "typed"]),
        "foe_target": st.sampled_from([2, 3, 4]),
        "refresh": st.sampled_from(["story", "session"]),
        "ratings": st.sampled_from(["all", "good_evil"]),
    }
)
MUST_HAPPEN = {
    *("conflict.spent", "conflict.drew", "conflict.cast", "conflict.resolved", "conflict.voided"),
    *("character.died", "character.spared", "story.ended", "story.abandoned", "reward.spent"),
    *("session.reckoned", "nature.tested", "table.paused", "undo"),
}


def outside_drafts(state):
    """Framing a story is not an act of play, so no undo takes a draft away."""
    drafts = {story["id"] for story in state["Story"] if story["status"] == "draft"}
    kept = {
        name: [r for r in rows if r.get("story_id") not in drafts] for name, rows in state.items()
    }
    return kept | {"Story": [story for story in state["Story"] if story["id"] not in drafts]}


def total(rows, field, **where):
    return sum(row[field] if field else 1 for row in rows if where.items() <= row.items())


class RandomPlay(RuleBasedStateMachine):
    def __init__(self, members, chance, happened):
        super().__init__()
        self.members, self.gm, self.chance, self.happened = members, members[0], chance, happened
        self.start = transaction.savepoint()
        self.before_act = {}

    def teardown(self):
        self.the_story_can_end()
        transaction.savepoint_rollback(self.start)

    @initialize(options=OPTIONS)
    def sit_down(self, options):
        self.gm.refresh_from_db()
        with_options(self.gm.campaign, **options)
        self.typed, self.state, self.turn = options["dice"] == "typed", state_of_play(), 0

    @rule(seed=st.integers(0, 2**32))
    def someone_acts(self, seed):
        self.turn += 1
        self.chance.seed(f"{seed} {self.turn}")
        self.gm.refresh_from_db()
        if self.chance.random() < 0.08:
            self.undo_some()
        else:
            self.move()
        if self.chance.random() < 0.05:
            self.the_story_can_end()

    def move(self):
        moves, seq = Moves(self.members, self.chance, self.typed), self.gm.campaign.seq
        with suppress(Problem):
            getattr(moves, self.chance.choice(moves.possible()))()
        said = Event.objects.filter(seq__gt=seq).order_by("seq")
        before, self.state = self.state, state_of_play()
        self.happened.update(event.kind for event in said)
        assert said or self.state == before, "Nothing changes unless the log says so."
        if act := said.filter(STANDING).first():
            self.before_act[act.seq] = before

    def undo_some(self):
        actor = self.chance.choice([self.gm, self.gm, *self.members])
        with suppress(Problem):
            for _ in range(self.chance.choice([1, 1, 3])):
                self.compare(undo(actor=actor).data["undid"])

    def compare(self, undone):
        """A player's undo may reach past others' acts, whose earlier states then never return."""
        self.state, before = state_of_play(), self.before_act.pop(undone, None)
        later = [seq for seq in self.before_act if seq > undone]
        self.before_act |= dict.fromkeys(later)
        if before and not later:
            assert outside_drafts(self.state) == outside_drafts(before)
            self.happened["undo"] += 1

    def the_story_can_end(self):
        """By the GM alone, without voiding anything, whoever waits at death's door."""
        gm, now = self.gm, transaction.savepoint()
        pausing.lift_pause(actor=gm)
        for contest in Contest.objects.filter(resolved=False):
            where = {"actor": gm, "conflict": contest.conflict, "character": contest.character_id}
            if not contest.standing:
                drawing.stand(**where)
            resolving.resolve(**where)
        for story in Story.objects.filter(status="running"):
            end_story(actor=gm, story=story, confirm_unplayed=True)
        for session in Session.objects.filter(ended_at=None):
            sessions.end_session(actor=gm, session=session)
        transaction.savepoint_rollback(now)

    @invariant()
    def the_pool_is_conserved(self):
        state = self.state
        for story in state["Story"]:
            pk = story["id"]
            conflicts = [each["id"] for each in state["Conflict"] if each["story_id"] == pk]
            rolled = sum(total(state["Contest"], "stones", conflict_id=each) for each in conflicts)
            assert story["spent"] == rolled == total(state["Participant"], "spent", story_id=pk)
            assert (
                rolled <= story["pool"] == total(state["Participant"], "contributed", story_id=pk)
            )

    @invariant()
    def hands_are_conserved(self):
        state = self.state
        session_of = {each["id"]: each["session_id"] for each in state["Conflict"]}
        played_in = {each["id"]: session_of[each["conflict_id"]] for each in state["Contest"]}
        cast = Counter((played_in[c["contest_id"]], c["character_id"]) for c in state["Cast"])
        for seat in state["Seat"]:
            held = total(state["Holding"], "count", seat_id=seat["id"])
            assert held + cast[seat["session_id"], seat["character_id"]] == 4

    @invariant()
    def rewards_are_conserved(self):
        spends = Event.objects.filter(kind="reward.spent", undone=False)
        spent = Counter(spends.values_list("involved__character", flat=True))
        for character in self.state["Character"]:
            pk = character["id"]
            earned = 1 + total(self.state["Participant"], "award", character_id=pk)
            ledger = total(self.state["LedgerLine"], "points", character_id=pk)
            assert character["rewards"] == ledger == earned - spent[pk]

    @invariant()
    def the_cap_is_never_passed(self):
        for contest in self.state["Contest"]:
            cap = total(
                self.state["Trait"], "boxes", character_id=contest["character_id"], category="life"
            )
            dice = total(self.state["RolledDie"], None, contest_id=contest["id"], roll="opposition")
            assert dice == contest["stones"] <= cap

    @invariant()
    def nobody_is_dead_but_by_their_owners_act(self):
        deaths = Event.objects.filter(kind="character.died", undone=False)
        chosen = set(deaths.values_list("involved__character", "actor"))
        lives = [trait for trait in self.state["Trait"] if trait["category"] == "life"]
        spent = {life["character_id"] for life in lives if life["checked"] == life["boxes"]}
        dead = {(c["id"], c["owner_id"]) for c in self.state["Character"] if c["status"] == "dead"}
        assert dead == chosen
        assert spent == {pk for pk, _ in dead}


def test_random_play(monkeypatch, gm, owner, other, spectator):
    for number, player in enumerate([owner, other, other, gm]):
        CharacterFactory(owner=player, sheet=FRAIL.format(f"Hero {number}", "[ ]" * (number % 2)))
    chance, happened = Random(), Counter()
    monkeypatch.setattr(steps, "d6", lambda: chance.randint(1, 6))
    run_state_machine_as_test(
        lambda: RandomPlay([gm, owner, other, spectator], chance, happened),
        settings=settings(max_examples=TABLES, stateful_step_count=STEPS, phases=[Phase.generate]),
    )
    assert MUST_HAPPEN - set(happened) == set()
