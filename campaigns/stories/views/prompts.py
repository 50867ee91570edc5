"""A campaign's own prompts."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.models.campaign import Campaign, Membership
from campaigns.models.prep import OwnPrompt
from campaigns.stories.commands import prompts
from campaigns.stories.queries.ideas import own_prompts
from heartbreaker.rules.prep.prompts import SLANTS, Slant
from heartbreaker.rules.sheet import Category
from heartbreaker.web.posted import Posted

# What a prompt can be for, by the value that the form sends.
SUITS = {
    f"{category}:{slant}": (category, slant)
    for category in Category
    for slant in (Slant.ANY, *SLANTS.get(category, ()))
}
LABELS = {
    value: category.label if slant is Slant.ANY else f"{category.label}: {slant.title()}"
    for value, (category, slant) in SUITS.items()
}


def campaign_prompts(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    labelled = [(row, LABELS.get(f"{row.category}:{row.slant}")) for row in own_prompts(viewer)]
    return render(request, "stories/prompts.html", {"prompts": labelled, "suits": LABELS})


def add_prompt(posted: Posted, viewer: Membership, campaign: Campaign) -> None:
    category, slant = SUITS[posted.choice("suits", SUITS)]
    title, text = posted.text("title"), posted.text("text")
    prompts.add_prompt(actor=viewer, category=category, slant=slant, title=title, text=text)


def edit_prompt(posted: Posted, viewer: Membership, prompt: OwnPrompt) -> None:
    prompts.edit_prompt(
        actor=viewer, prompt=prompt, title=posted.text("title"), text=posted.text("text")
    )


def remove_prompt(posted: Posted, viewer: Membership, prompt: OwnPrompt) -> None:
    prompts.remove_prompt(actor=viewer, prompt=prompt)
