"""Taking a prompt, asking for another, and adding a campaign's own."""

from campaigns.core.access import require_gm, require_gm_of
from campaigns.core.act import command, record
from campaigns.core.commands.handing_back import rewrite
from campaigns.models.campaign import Membership
from campaigns.models.event import Audience
from campaigns.models.prep import OwnPrompt
from campaigns.models.story import Encounter
from campaigns.stories.commands.encounters import named, record_prep
from campaigns.stories.queries.ideas import idea_for, ideas, own_prompts, prompt_categories
from heartbreaker.rules.editing import Editing, Seen
from heartbreaker.rules.errors import Invalid, TooLarge
from heartbreaker.rules.prep.prompts import Slant, check_prompt
from heartbreaker.rules.sheet import category_of
from heartbreaker.rules.text import one_line, prose

MAX_OWN_PROMPTS = 1000
MAX_PROMPT = 2000


@command
def take_prompt(*, actor: Membership, encounter: Encounter, key: str | None = None) -> None:
    """It replaces an earlier prompt, and goes below anything that the GM has written."""
    require_gm_of(actor, encounter.story, "prepare an encounter")
    if not (taken := idea_for(actor, encounter, key)):
        raise Invalid("unknown_prompt", "That prompt does not suit this encounter.", field="key")
    title, notes = _own_words(actor, encounter)
    encounter.title, encounter.notes = (
        title or taken.title,
        prose(f"{notes}\n\n{taken.text}", "notes"),
    )
    encounter.prompt, encounter.drafted_text = taken.key, False
    encounter.save()
    did = f"took a prompt for {named(encounter)}"
    record_prep(actor, encounter.story, did, seen=encounter.revealed)


@command
def pass_over_prompt(*, actor: Membership, encounter: Encounter) -> None:
    require_gm_of(actor, encounter.story, "prepare an encounter")
    encounter.passed = ideas(actor, encounter.story)[encounter.pk].key
    encounter.save()
    record_prep(actor, encounter.story, f"asked for another prompt for {named(encounter)}")


@command
def add_prompt(
    *, actor: Membership, category: str, title: str, text: str, slant: Slant = Slant.ANY
) -> OwnPrompt:
    require_gm(actor, "add a prompt")
    if own_prompts(actor).count() >= MAX_OWN_PROMPTS:
        raise TooLarge("too_many", f"A campaign holds at most {MAX_OWN_PROMPTS:,} prompts.")
    if category not in prompt_categories(actor):
        raise Invalid("unknown_category", "This campaign has no such category.", field="category")
    prompt = OwnPrompt(campaign=actor.campaign, category=category, slant=slant)
    _write(actor, prompt, title, text)
    return prompt


@command
def edit_prompt(
    *,
    actor: Membership,
    prompt: OwnPrompt,
    title: str | None = None,
    text: str | None = None,
    seen: Seen = None,
    settle: str = "",
) -> None:
    with Editing(seen, settle) as edit:
        title = edit.line("title", title, prompt.title)
        text = edit.text("text", text, prompt.text, most=MAX_PROMPT, required=True)
    _write(actor, prompt, title, text)


@command
def remove_prompt(*, actor: Membership, prompt: OwnPrompt) -> None:
    """Encounters that took it keep its words."""
    rewrite(actor, prompt, [prompt.title, prompt.text], [])
    prompt.delete()
    record(
        "prep.prompt",
        f"{actor.name} removed the prompt “{prompt.title}”.",
        data={"title": prompt.title, "removed": True},
        audience=Audience.GM,
    )


def _write(actor: Membership, prompt: OwnPrompt, title: str, text: str) -> None:
    was = [prompt.title, prompt.text]
    prompt.title = one_line(title, "title")
    prompt.text = prose(text, "text", most=MAX_PROMPT, required=True)
    check_prompt(category_of(prompt.category), Slant(prompt.slant), prompt.text)
    prompt.save()
    rewrite(actor, prompt, was, [prompt.title, prompt.text])
    record(
        "prep.prompt",
        f"{actor.name} wrote the prompt “{prompt.title}”.",
        data={"title": prompt.title, "removed": False},
        audience=Audience.GM,
    )


def _own_words(actor: Membership, encounter: Encounter) -> tuple[str, str]:
    """The title and notes, without what came unchanged from a prompt."""
    if encounter.drafted_text:
        return "", ""
    if not (earlier := idea_for(actor, encounter, encounter.prompt)):
        return encounter.title, encounter.notes
    title = "" if encounter.title == earlier.title else encounter.title
    return title, encounter.notes.removesuffix(earlier.text).strip()
