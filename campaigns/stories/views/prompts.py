"""A campaign's own prompts."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.core.access import require_gm
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.prep import OwnPrompt
from campaigns.stories.commands import prompts
from campaigns.stories.forms import PromptForm
from campaigns.stories.queries.ideas import own_prompts, prompt_categories
from heartbreaker.rules.prep.prompts import SLANTS, Slant
from heartbreaker.web.posted import Posted


def campaign_prompts(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    suits = _suits(viewer)
    labelled = [(row, suits.get(f"{row.category}:{row.slant}")) for row in own_prompts(viewer)]
    context = {"prompts": labelled, "suits": suits, "form": PromptForm()}
    return render(request, "stories/prompts.html", context)


def add_prompt(posted: Posted, viewer: Membership, campaign: Campaign) -> None:
    require_gm(viewer, "add a prompt")
    category, _, slant = posted.choice("suits", _suits(viewer)).rpartition(":")
    typed = posted.valid(PromptForm)
    prompts.add_prompt(actor=viewer, category=category, slant=Slant(slant), **typed)


def edit_prompt(posted: Posted, viewer: Membership, prompt: OwnPrompt) -> None:
    typed, seen, settle = posted.valid(PromptForm), posted.seen(), posted.text("settle")
    prompts.edit_prompt(actor=viewer, prompt=prompt, seen=seen, settle=settle, **typed)


def remove_prompt(posted: Posted, viewer: Membership, prompt: OwnPrompt) -> None:
    posted.require_shown(prompt.title, prompt.text)
    prompts.remove_prompt(actor=viewer, prompt=prompt)


def _suits(viewer: Membership) -> dict[str, str]:
    """What a prompt can be for, by the value that the form sends."""
    return {
        f"{key}:{slant}": name if slant is Slant.ANY else f"{name}: {slant.title()}"
        for key, name in prompt_categories(viewer).items()
        for slant in (Slant.ANY, *SLANTS.get(key, ()))
    }
