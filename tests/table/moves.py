"""Every act of play, with arguments that are usually plausible and sometimes not."""

from campaigns.models.conflict import Conflict, Contest
from campaigns.models.session import Session
from campaigns.models.story import Story
from campaigns.stories.commands import casts, endings, stories
from campaigns.table.commands import (
    casting,
    deaths_door,
    drawing,
    nature,
    opening,
    pausing,
    resolving,
    sessions,
)
from characters.commands import boxes, retirement, spending
from characters.models import Character
from heartbreaker.rules.ratings import Deed, Token
from heartbreaker.rules.rewards import Order


class Moves:
    """`possible` gives the names of the methods worth trying, the likelier ones several times."""

    def __init__(self, members, chance, typed):
        self.members, self.chance, self.typed = members, chance, typed
        self.characters = list(Character.objects.all())
        self.story = Story.objects.filter(status="running").first()
        self.session = Session.objects.last()
        self.contests = list(Contest.objects.filter(resolved=False))

    def possible(self):
        statuses = {character.status for character in self.characters}
        moves = ["pause", "take_seat", "end_session", "try_nature", "check_box", "spend_reward"]
        if self.members[0].campaign.paused:
            moves += ["lift_pause"] * 60
        if "at_deaths_door" in statuses:
            moves += ["die", "spare"] * 5
        if self.contests:
            moves += ["draw", "cast", "stand"] * 7 + ["spend_stones"] * 2 + ["void"]
        if any(contest.standing for contest in self.contests):
            moves += ["resolve"] * 30
        if not self.story:
            return moves + ["start_story"] * 12 + ["spend_reward"] * 3 + ["end_session", "retire"]
        moves += ["end_story", "abandon_story", "sit_out", "come_back", "join", "die"]
        if self.contests:
            return [*moves, "open_conflict", "resolve"]
        return moves + ["open_conflict"] * 16 + ["end_story", "end_session"] * 3

    # Who, and with what

    def usually(self, likely, anything):
        return self.chance.choice(likely if likely and self.chance.random() < 0.9 else anything)

    def by(self, character=None):
        gm = self.members[0]
        return self.usually([character.owner, gm] if character else [gm], self.members)

    def someone(self, status="alive"):
        return self.usually([c for c in self.characters if c.status == status], self.characters)

    def acting(self, status="alive"):
        character = self.someone(status)
        return {"actor": self.by(character), "character": character}

    def in_conflict(self, **wanted):
        likely = [c for c in self.contests if all(getattr(c, k) == v for k, v in wanted.items())]
        contest = self.usually(likely, self.contests)
        return contest, self.usually([contest.character], self.characters)

    def faces(self, count):
        return [self.chance.randint(1, 6) for _ in range(count)] if self.typed else []

    def face(self):
        return self.chance.randint(1, 6) if self.typed else None

    def opposition(self, character):
        stones = self.usually([1, 2, 2], [-1, 0, 3, 4])
        return opening.Opposition(character.pk, stones, self.faces(stones))

    # Stories

    def start_story(self):
        cast = {self.someone().pk for _ in range(4)}
        story = stories.frame_story(actor=self.by(), title="Next", characters=sorted(cast))
        stories.start_story(actor=self.by(), story=story)

    def end_story(self):
        endings.end_story(actor=self.by(), story=self.story, confirm_unplayed=True)

    def abandon_story(self):
        endings.abandon_story(actor=self.by(), story=self.story)

    def join(self):
        casts.join_story(**self.acting(), story=self.story)

    def sit_out(self):
        casts.sit_out(**self.acting(), story=self.story)

    def come_back(self):
        casts.return_to_story(**self.acting(), story=self.story)

    # Sheets

    def check_box(self):
        acting = self.acting()
        boxes.check_box(**acting, trait=self.chance.choice(acting["character"].traits.all()).pk)

    def spend_reward(self):
        acting = self.acting()
        trait = self.chance.choice(acting["character"].traits.all()).pk
        order = self.chance.choice([Order("heal"), Order("add_box", trait=trait)])
        spending.spend_reward(**acting, order=order)

    def retire(self):
        retirement.retire_character(**self.acting())

    # Sessions

    def take_seat(self):
        session, character = self.session or sessions.open_session(actor=self.by()), self.someone()
        sessions.take_seat(actor=self.by(character), session=session, character=character.pk)

    def end_session(self):
        session = self.session or sessions.open_session(actor=self.by())
        waive = {self.someone().pk: 1} if self.chance.random() < 0.2 else {}
        sessions.end_session(actor=self.by(), session=session, waive=waive)

    def pause(self):
        pausing.pause(actor=self.chance.choice(self.members))

    def lift_pause(self):
        pausing.lift_pause(actor=self.by())

    def try_nature(self):
        dice = {"attempt": self.faces(1), "against": self.faces(1)}
        deed = self.chance.choice(list(Deed))
        nature.try_nature(actor=self.by(), character=self.someone(), deed=deed, **dice)

    # Conflicts

    def open_conflict(self):
        named = dict.fromkeys(self.someone() for _ in range(self.chance.randint(1, 2)))
        against = [self.opposition(character) for character in named]
        linked = [self.chance.choice(self.story.encounters.order_by("pk")).pk]
        opening.open_conflict(actor=self.by(), story=self.story, against=against, encounters=linked)

    def spend_stones(self):
        contest, character = self.in_conflict(stones=1)
        against = self.opposition(character)
        opening.spend_stones(actor=self.by(), conflict=contest.conflict, against=against)

    def draw(self):
        contest, character = self.in_conflict(standing=False)
        where = {"actor": self.by(character), "conflict": contest.conflict}
        trait = self.chance.choice(character.traits.all()).pk
        drawing.draw(**where, character=character.pk, trait=trait, die=self.face())

    def cast(self):
        (contest, target), caster = self.in_conflict(standing=False), self.someone()
        kind, dice = self.chance.choice(list(Token)), contest.dice.all()
        casting.cast(
            actor=self.by(caster),
            conflict=contest.conflict,
            character=caster.pk,
            target=target.pk,
            kind=kind,
            replace=self.chance.choice(dice).pk if dice and not kind.is_stone else None,
            die=self.face() if kind is Token.CHAOS else None,
        )

    def stand(self):
        contest, character = self.in_conflict(standing=False)
        drawing.stand(actor=self.by(character), conflict=contest.conflict, character=character.pk)

    def resolve(self):
        contest, character = self.in_conflict(standing=True)
        which = self.usually(
            [{}, {"character": character.pk}], [{"character": character.pk, "spare": 1}]
        )
        resolving.resolve(actor=self.by(), conflict=contest.conflict, **which)

    def void(self):
        conflict = self.usually([self.contests[0].conflict], Conflict.objects.all())
        resolving.void_conflict(actor=self.by(), conflict=conflict)

    def die(self):
        deaths_door.die(**self.acting("at_deaths_door"), confirm=self.usually([True], [False]))

    def spare(self):
        deaths_door.spare(actor=self.by(), character=self.someone("at_deaths_door"))
