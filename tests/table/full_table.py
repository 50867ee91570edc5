"""A GM and the six ready-made characters, each with a player, in a drafted story."""

from campaigns.stories.commands import stories
from campaigns.stories.commands.drafts import draft_story
from heartbreaker.seed_data.characters import ready_made
from tests.factories import CharacterFactory, MemberFactory

PLAYERS = ("Olive", "Oscar", "Priya", "Quentin", "Rosa", "Tomas")
PREMISE = "We have tracked the Skeleton Lord to his lair in the Black Swamp."


def full_table(gm):
    """The party, and their running story."""
    party = [
        CharacterFactory(owner=MemberFactory(campaign=gm.campaign, name=name), sheet=reading.sheet)
        for name, reading in zip(PLAYERS, ready_made().values(), strict=True)
    ]
    cast = [character.pk for character in party]
    story = stories.frame_story(actor=gm, title="The Black Swamp", premise=PREMISE, characters=cast)
    draft_story(actor=gm, story=story, seed=1)
    stories.start_story(actor=gm, story=story)
    return party, story
