"""Three stories with four characters, played through the commands as a table might play them."""

from contextlib import suppress
from itertools import cycle
from random import Random

from campaigns.chronicle.queries.previously import previously
from campaigns.models.plot import Plot
from campaigns.stories.commands.drafts import draft_story
from campaigns.stories.commands.endings import end_story
from campaigns.stories.commands.stories import frame_story, start_story
from campaigns.table.commands import (
    casting,
    deaths_door,
    drawing,
    resolving,
    scenes,
    sessions,
    steps,
)
from campaigns.table.queries.running import scenes_to_play, up_next
from campaigns.table.queries.sessions import open_evening
from characters.commands.spending import spend_reward
from heartbreaker.resources import SEEDS
from heartbreaker.rules.errors import Problem
from heartbreaker.rules.prep.kinds import Danger
from heartbreaker.rules.ratings import Token
from heartbreaker.rules.rewards import Order
from tests.factories import CharacterFactory, MemberFactory

PLAYERS = {"Olive": "morwenna", "Piet": "fennick", "Rua": "brannoch", "Sam": "sabeth"}
FRAMES = [
    ("The Skeleton Lord", "the Black Swamp", "We have tracked the Skeleton Lord to his lair."),
    ("Salt for the Queen", "the city of Vell", "Chancellor Orrow plots to poison the queen."),
    (
        "The White Boar",
        "the high forest",
        "We hunt the White Boar, which has emptied two villages.",
    ),
]
VILLAINS = ["the Skeleton Lord", "Chancellor Orrow", "the White Boar"]
REASONS = [
    "I have been thrown out of better places than this",
    "My grandmother did it with one hand, and she was dead at the time.",
    "Nobody ever looks up.",
    "I count to three, and go on two.",
    "It worked at Harrow Ford, more or less",
    "If I am wrong, nobody will be left to complain.",
    "I say it again, louder.",
    "There is always a back way, and it always smells like this.",
    "I promised somebody I would come home.",
    "Hold my coat.",
    "This is the part I practised.",
    "I owe the others that much, though I would never tell them so.",
    "Slowly, slowly, and then all at once",
    "I read about this once.",
    "Somebody has to, and the rest of you have families.",
    "Left foot first, for luck.",
    "I smile, which usually frightens people.",
    "Third time tonight.",
    "My old master would have hated this, so it must be right.",
    "Watch closely.",
    "I pretend to have meant it.",
    "We did this every winter where I grew up.",
    "It is only a matter of leverage.",
    "I shut my eyes.",
    "Give me a moment, and something flat.",
    "Not again.",
    "I have a cousin who lost a thumb this way.",
    "Everyone stand behind me, but not too close.",
    "I whistle.",
    "The trick is to look as if you belong.",
]
NARRATIONS = [
    "It rained the whole time, and nobody mentioned it until afterwards.",
    "Someone laughed in the quiet that followed. It was not one of the party.",
    "They divided the last of the bread five ways, out of habit.",
    "A dog followed them from there on, at a careful distance.",
    "Nobody slept much that night, and nobody admitted to it.",
    "One boot was never recovered.",
    "Far off a bell rang twice, then thought better of a third.",
    "They agreed never to speak of it, and spoke of little else for a week.",
    "By morning the crows had the whole story.",
    "The lantern lasted exactly as long as it was needed.",
    "There was an argument about whose idea it had been.",
    "Somebody was sick in a corner, and somebody else held the hat.",
    "They counted heads twice before anyone would move on.",
    "The smell stayed in their clothes for a month.",
    "It was years before the song about it got the names right.",
    "A cold wind got up, and hurried them along.",
    "Supper was an onion.",
]


class Saga:
    """A reason is typed on one draw in five, and narration at half the chances."""

    def __init__(self, gm, seed=1):
        self.gm, self.chance, self.recaps = gm, Random(seed), []
        self.reasons, self.narrations = cycle(REASONS), cycle(NARRATIONS)
        self.party = [self._character(name, sheet) for name, sheet in PLAYERS.items()]

    def play(self):
        for number, (title, setting, premise) in enumerate(FRAMES):
            cast = [who.pk for who in self._living()]
            frame = {"title": title, "setting": setting, "premise": premise}
            story = frame_story(actor=self.gm, characters=cast, **frame)
            draft_story(
                actor=self.gm,
                story=story,
                seed=self.chance.randrange(1000),
                danger=Danger.DEADLY if number == 1 else Danger.FAIR,
            )
            start_story(actor=self.gm, story=story)
            self._story(story, VILLAINS[number], Plot.Fate.ESCAPED if number == 1 else None)
        self.gm.campaign.refresh_from_db()
        return self

    def _character(self, player, sheet):
        text = (SEEDS / f"characters/{sheet}.txt").read_text(encoding="utf-8")
        return CharacterFactory(
            owner=MemberFactory(campaign=self.gm.campaign, name=player), sheet=text
        )

    def _living(self):
        for who in self.party:
            who.refresh_from_db()
        return [who for who in self.party if who.in_play]

    def _story(self, story, villain, fate):
        played, won = 0, False
        while up_next(story, scenes_to_play(self.gm, story)) and played < 12:
            if conflict := scenes.play_scene(actor=self.gm, story=story):
                won = self._conflict(conflict)
            if (played := played + 1) == 3:
                self._end_evening()
        fate = fate or (Plot.Fate.DEFEATED if won else Plot.Fate.UNKNOWN)
        end_story(
            actor=self.gm,
            story=story,
            confirm_unplayed=True,
            villain=villain,
            fate=fate,
            **self._narration(),
        )
        for who in self._living():
            self._spend(who)
        self._end_evening()

    def _conflict(self, conflict):
        for side in conflict.contests.all():
            who = next(who for who in self.party if who.pk == side.character_id)
            act = {"actor": who.owner, "conflict": conflict, "character": who.pk}
            self._draw(act, who)
            self._meddle(conflict, who)
            drawing.stand(**act)
        resolving.resolve(actor=self.gm, conflict=conflict, **self._narration())
        self._living()
        for who in self.party:
            if who.status == "at_deaths_door" and len(self._living()) < 3:
                deaths_door.spare(actor=self.gm, character=who)
            elif who.status == "at_deaths_door":
                deaths_door.die(actor=who.owner, character=who, confirm=True, **self._narration())
        results = [side.result == "won" for side in conflict.contests.all()]
        return 2 * sum(results) >= len(results)

    def _draw(self, act, who):
        for _ in range(self.chance.randint(3, 6)):
            left = [t for t in who.traits.exclude(category="life") if t.checked < t.boxes]
            contest = steps.contest_in(act["conflict"], self.gm, who.pk)
            if not left or not steps.side_in(act["conflict"], contest).short:
                return
            why = next(self.reasons) if self.chance.random() < 0.2 else ""
            drawing.draw(**act, trait=self.chance.choice(left).pk, why=why)

    def _meddle(self, conflict, target):
        others = [who for who in self._living() if who != target]
        if others and self.chance.random() < 0.25:
            who, kind = (
                self.chance.choice(others),
                self.chance.choice([Token.WHITE] * 2 + [Token.BLACK]),
            )
            with suppress(Problem):  # The hand may be empty, or the target unopposed.
                casting.cast(
                    actor=who.owner,
                    conflict=conflict,
                    character=who.pk,
                    target=target.pk,
                    kind=kind,
                )

    def _spend(self, who):
        traits = list(who.traits.exclude(category="life"))
        hurt = who.traits.get(category="life").checked
        orders = [Order("heal")] * ((hurt + 1) // 2) + [
            Order("add_box", trait=self.chance.choice(traits).pk)
        ]
        for order in orders:
            spend_reward(actor=who.owner, character=who, order=order)

    def _end_evening(self):
        if session := open_evening(self.gm):
            sessions.end_session(actor=self.gm, session=session, **self._narration())
            self.recaps.append(previously(self.party[0].owner))

    def _narration(self):
        return {"narration": next(self.narrations) if self.chance.random() < 0.5 else ""}
