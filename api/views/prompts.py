from dataclasses import dataclass

from api import routing
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.prep import OwnPrompt
from campaigns.models.story import Encounter
from campaigns.stories.commands import prompts
from campaigns.stories.queries.ideas import ideas, own_prompts
from campaigns.stories.queries.plans import EncounterView, encounter_view
from heartbreaker.rules.prep.drafting import Idea
from heartbreaker.rules.prep.prompts import Slant


@dataclass(frozen=True)
class WhichIdea:
    key: str | None = None


@dataclass(frozen=True)
class NewPrompt:
    """`text` may hold {who}, {trait}, {setting} and {premise}, and for Treasure {item}.

    It may also hold the plot's {villain}, {servants}, {place} and {prize}, and the scene's {foe},
    {spot}, {bystander} and {thing}.
    """

    category: str
    title: str
    text: str
    slant: Slant = Slant.ANY


@dataclass(frozen=True)
class PromptWords:
    title: str | None = None
    text: str | None = None


@dataclass(frozen=True)
class PromptChanges(PromptWords):
    base: PromptWords | None = None
    settle: str = ""


@dataclass(frozen=True)
class CampaignPrompt:
    id: int
    key: str
    category: str
    slant: Slant
    title: str
    text: str

    @classmethod
    def of(cls, row: OwnPrompt) -> "CampaignPrompt":
        return cls(row.pk, row.key, row.category, Slant(row.slant), row.title, row.text)


@routing.get("encounters/<int:pk>/idea/", on=Encounter)
def get_idea(viewer: Membership, encounter: Encounter) -> Idea:
    """For the GM: the prompt on offer, worded for this encounter."""
    return ideas(viewer, encounter.story)[encounter.pk]


@routing.post("encounters/<int:pk>/idea/another/", on=Encounter)
def ask_for_another_idea(viewer: Membership, encounter: Encounter) -> Idea:
    prompts.pass_over_prompt(actor=viewer, encounter=encounter)
    return get_idea(viewer, encounter)


@routing.post("encounters/<int:pk>/idea/take/", on=Encounter)
def take_idea(viewer: Membership, encounter: Encounter, body: WhichIdea) -> EncounterView:
    """Writes the idea on offer, or the one with this `key`, into the encounter's prep."""
    prompts.take_prompt(actor=viewer, encounter=encounter, key=body.key)
    return encounter_view(viewer, encounter)


@routing.get("campaigns/<int:pk>/prompts/", on=Campaign)
def list_prompts(viewer: Membership) -> list[CampaignPrompt]:
    """For the GM: those that this campaign has added."""
    return [CampaignPrompt.of(row) for row in own_prompts(viewer)]


@routing.post("campaigns/<int:pk>/prompts/", on=Campaign, status=201)
def add_prompt(viewer: Membership, body: NewPrompt) -> CampaignPrompt:
    return CampaignPrompt.of(prompts.add_prompt(actor=viewer, **vars(body)))


@routing.get("prompts/<int:pk>/", on=OwnPrompt)
def get_prompt(prompt: OwnPrompt) -> CampaignPrompt:
    return CampaignPrompt.of(prompt)


@routing.patch("prompts/<int:pk>/", on=OwnPrompt)
def edit_prompt(viewer: Membership, prompt: OwnPrompt, body: PromptChanges) -> CampaignPrompt:
    seen = vars(body.base) if body.base else None
    prompts.edit_prompt(
        actor=viewer, prompt=prompt, title=body.title, text=body.text, seen=seen, settle=body.settle
    )
    return CampaignPrompt.of(prompt)


@routing.delete("prompts/<int:pk>/", on=OwnPrompt)
def remove_prompt(viewer: Membership, prompt: OwnPrompt) -> None:
    prompts.remove_prompt(actor=viewer, prompt=prompt)
