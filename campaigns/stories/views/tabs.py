"""What the tabs of a story share: its heading, and the undo of its latest act."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.core.queries.events import latest_act
from campaigns.models.campaign import Membership
from campaigns.models.story import Story


def story_page(
    request: HttpRequest, viewer: Membership, story: Story, tab: str, context: dict[str, Any]
) -> HttpResponse:
    latest = latest_act(viewer)
    done_here = (
        latest and latest.story_id == story.pk and latest.kind.startswith(("story.", "encounter."))
    )
    shared = {"story": story, "viewer": viewer, "tab": tab, "latest": latest if done_here else None}
    return render(request, f"stories/{tab}.html", shared | context)
