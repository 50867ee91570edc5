"""The three screens: the GM's, a player's, and the TV."""

from dataclasses import replace

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.core import access, viewing
from campaigns.core.queries.events import latest_act
from campaigns.models.campaign import Campaign, Membership
from campaigns.table.queries.running import RunningStory, is_computers
from campaigns.table.queries.screen import Screen, screen
from campaigns.table.queries.stage import foes, stage


def table(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    if viewer.is_gm and is_computers(viewer, request.GET.get("story")):
        context = _shown_to(player := viewer.as_player(), request.GET.get("story"))
        context |= {"viewer": player, "latest_act": latest_act(viewer)}
        return render(request, "table/player.html", context)
    context = _shown_to(viewer, request.GET.get("story"), request.GET.get("scene"))
    if viewer.is_gm:
        return render(request, "table/gm.html", {**context, "latest_act": latest_act(viewer)})
    return render(request, "table/player.html", context)


def tv(request: HttpRequest, code: str) -> HttpResponse:
    viewer = access.viewer_by_link(code)
    viewing.show_as(request, viewer)
    context = {**_shown_to(viewer), "live_url": f"{settings.PATH_PREFIX}/live/tv/{code}/"}
    return render(request, "table/tv.html", context)


def _shown_to(
    viewer: Membership, chosen: str | None = None, scene: str | None = None
) -> dict[str, object]:
    shown = screen(viewer, scenes=viewer.is_gm)
    # A GM follows the computer's story on a player's screen, having no say in it.
    computers = {story.id for story in shown.table.stories if viewer.is_gm and story.by_computer}
    shown = replace(shown, places=[p for p in shown.places if p.conflict.story not in computers])
    conflicts = {place.conflict.id: place.conflict for place in shown.places or shown.last}
    story = _story_in_view(shown, chosen, computers)
    staged = stage(viewer, story, conflicts, scene) if story else None
    own = [place.conflict for place in shown.turns]
    names = [each.foe for each in (*own, *reversed(shown.table.conflicts))]
    names.append(staged.scene.foe if staged and staged.scene else "")
    faces = foes(viewer, [*names, *(each.foe for each in conflicts.values())])
    foe = next((faces[name] for name in names if name), None)
    return {"screen": shown, "table": shown.table, "stage": staged, "foe": foe, "foes": faces}


def _story_in_view(shown: Screen, chosen: str | None, but: set[int]) -> RunningStory | None:
    """Of several that are running: the one asked for, the viewer's own, or the latest in play."""
    stories = {str(story.id): story for story in shown.table.stories if story.id not in but}
    own = [each.story for each in shown.table.characters if each.mine and each.alive]
    fought = [place.conflict.story for place in (*shown.last, *shown.places, *shown.turns)]
    wanted = map(
        str, (chosen, *(p.conflict.story for p in shown.turns), *own, *fought[::-1], *stories)
    )
    return next((stories[pk] for pk in wanted if pk in stories), None)
