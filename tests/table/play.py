"""Short ways to play a conflict in a test, with dice that fall as the test says."""

from campaigns.table.commands import casting, drawing, opening, resolving
from campaigns.table.queries import conflicts
from heartbreaker.rules.ratings import Token


class Play:
    """The GM's acts are the GM's, and each character's are their player's."""

    def __init__(self, gm, story, dice):
        self.gm, self.story, self.dice = gm, story, dice

    def open(self, against, **options):
        """`against` gives each character the faces that their stones will roll."""
        self.dice.extend(face for faces in against.values() for face in faces)
        stones = [opening.Opposition(who.pk, len(faces)) for who, faces in against.items()]
        self.conflict = opening.open_conflict(
            actor=self.gm, story=self.story, against=stones, **options
        )
        return self.conflict

    def spend(self, who, *faces):
        self.dice.extend(faces)
        against = opening.Opposition(who.pk, len(faces))
        opening.spend_stones(actor=self.gm, conflict=self.conflict, against=against)

    def draw(self, who, trait, face, by=None, **options):
        self.dice.append(face)
        trait = who.traits.get(name=trait).pk
        drawing.draw(**self._as(who, by), trait=trait, **options)

    def cast(self, who, kind, target, by=None, **options):
        casting.cast(**self._as(who, by), target=target.pk, kind=Token(kind), **options)

    def stand(self, who, by=None, **options):
        drawing.stand(**self._as(who, by), **options)

    def resolve(self, who=None, **options):
        character = who and who.pk
        resolving.resolve(actor=self.gm, conflict=self.conflict, character=character, **options)

    def void(self):
        resolving.void_conflict(actor=self.gm, conflict=self.conflict)

    def face(self, who, *faces):
        """A whole conflict in which they stand at once, and so lose a Life for each success."""
        self.open({who: faces})
        self.stand(who)
        self.resolve()
        who.refresh_from_db()

    def side(self, who):
        shown = conflicts.conflict(self.gm, self.conflict)
        return next(side for side in shown.against if side.character == who.pk)

    def _as(self, who, by):
        return {"actor": by or who.owner, "conflict": self.conflict, "character": who.pk}


def with_options(campaign, **options):
    campaign.ruleset = options
    campaign.save(update_fields=["ruleset"])
