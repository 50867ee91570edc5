"""The prompts on offer to the GM, worded for a story's encounters."""

from collections import Counter

from django.db.models import QuerySet

from campaigns.core.access import require_gm
from campaigns.models.campaign import Membership
from campaigns.models.prep import OwnPrompt
from campaigns.models.story import Encounter, Story
from campaigns.stories.queries.plots import plot_of
from heartbreaker.rules.prep.decks import Dealer
from heartbreaker.rules.prep.drafting import Idea, idea
from heartbreaker.rules.prep.prompts import Backdrop, Prompt, Slant, Subject
from heartbreaker.rules.prep.scripts import idea_slots
from heartbreaker.rules.sheet import Category, Tag, category_of
from heartbreaker.seed_data.prompts import stock_prompts


def own_prompts(viewer: Membership) -> QuerySet[OwnPrompt]:
    require_gm(viewer, "see the campaign’s prompts")
    return OwnPrompt.objects.filter(campaign=viewer.campaign_id)


def prompt_categories(viewer: Membership) -> dict[str, str]:
    """Names by key: the game's categories, and the campaign's own."""
    rules = viewer.campaign.rules
    keys = [*(each.key for each in rules.categories), *Category]
    return {key: rules.category_name(key) for key in keys}


def prompts_of(viewer: Membership) -> list[Prompt]:
    """The computer has none: they are the GM's secrets, and any player can have it run a story."""
    if viewer.is_stand_in:
        return []
    return [Prompt(p.key, p.category, Slant(p.slant), p.title, p.text) for p in own_prompts(viewer)]


def ideas(viewer: Membership, story: Story) -> dict[int, Idea]:
    """One for each encounter, by its id. Encounters of a kind start at different prompts."""
    dealer, backdrop = dealer_for(viewer, story, seed=str(story.pk)), backdrop_of(story)
    slots = idea_slots(plot_of(viewer, story)[1])
    ranks: Counter[str] = Counter()
    offered = {}
    for row in story.encounters.filter(lapsed=False).select_related("character").order_by("pk"):
        subject = subject_of(row)
        prompt = dealer.offer(
            row.category, subject.slant, rank=ranks[row.category], after=row.passed
        )
        ranks[row.category] += 1
        offered[row.pk] = idea(prompt, slots | subject.blanks, backdrop)
    return offered


def idea_for(viewer: Membership, encounter: Encounter, key: str | None = None) -> Idea | None:
    """The one on offer, or the one with this key if it suits."""
    if key is None:
        return ideas(viewer, encounter.story)[encounter.pk]
    subject = subject_of(encounter)
    deck = dealer_for(viewer, encounter.story, seed="").deck(subject.category, subject.slant)
    prompt = next((prompt for prompt in deck if prompt.key == key), None)
    blanks = idea_slots(plot_of(viewer, encounter.story)[1]) | subject.blanks
    return idea(prompt, blanks, backdrop_of(encounter.story)) if prompt else None


def dealer_for(viewer: Membership, story: Story, *, seed: str) -> Dealer:
    taken = story.encounters.filter(lapsed=False).values_list("prompt", flat=True)
    frames = story.scenes.values_list("prompt", flat=True)
    return Dealer(prompts_of(viewer), stock_prompts(), seed=seed, used=[*taken, *frames])


def subject_of(row: Encounter) -> Subject:
    tag = Tag(row.tag) if row.tag else None
    return Subject(row.character.name, category_of(row.category), row.name, tag, row.item)


def backdrop_of(story: Story) -> Backdrop:
    return Backdrop(story.setting, story.premise)
