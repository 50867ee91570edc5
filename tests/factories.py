import factory
from factory.django import DjangoModelFactory

from campaigns.models.campaign import Campaign, Membership
from campaigns.models.story import Participant, Story
from campaigns.stories.commands.plans import follow_sheets
from characters.commands.storing import add_character
from characters.models import Character
from heartbreaker.accounts.models import User
from heartbreaker.resources import SEEDS
from heartbreaker.rules import notation

STORMAN_TEXT = (SEEDS / "sheets/storman.txt").read_text(encoding="utf-8")
PARTY_TEXT = (SEEDS / "sheets/party.txt").read_text(encoding="utf-8")
STORMAN, YSOLDE, BJORN = (
    reading.sheet for text in (STORMAN_TEXT, PARTY_TEXT) for reading in notation.read(text)
)
AWKWARD_NAMES = ["D&D / Achilles’ <b>", "---", "龍"]


class UserFactory(DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda number: f"user{number}")
    name = factory.SelfAttribute("username")
    password = factory.django.Password("a long enough password")


class CampaignFactory(DjangoModelFactory):
    class Meta:
        model = Campaign

    name = "The Salt Marches"


class MemberFactory(DjangoModelFactory):
    class Meta:
        model = Membership

    campaign = factory.SubFactory(CampaignFactory)
    name = factory.Sequence(lambda number: f"Member {number}")
    user = factory.SubFactory(UserFactory, name=factory.SelfAttribute("..name"))


class CharacterFactory(DjangoModelFactory):
    """`sheet` is a `Sheet`, or text in the notation."""

    class Meta:
        model = Character

    owner = factory.SubFactory(MemberFactory)
    sheet = STORMAN

    @classmethod
    def _create(cls, model, owner, sheet, **fields):
        sheet = notation.read(sheet)[0].sheet if isinstance(sheet, str) else sheet
        character = add_character(owner, sheet)
        for name, value in fields.items():
            setattr(character, name, value)
        character.save()
        return character


class StoryFactory(DjangoModelFactory):
    """A draft for `characters`, with its plan."""

    class Meta:
        model = Story

    campaign = factory.SubFactory(CampaignFactory)
    title = "The Drowned Bell"
    setting = "a flooded abbey"
    premise = "The bell rings again."

    @classmethod
    def _create(cls, model, characters=(), **fields):
        story = model.objects.create(**fields)
        for character in characters:
            Participant.objects.create(story=story, character=character)
        follow_sheets(story.campaign)
        story.refresh_from_db()
        return story
