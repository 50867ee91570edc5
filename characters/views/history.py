from django.http import HttpRequest, HttpResponse

from campaigns.core.queries.log import read_log
from campaigns.models.campaign import Membership
from characters.models import Character
from characters.queries.growth import Milestone, growth
from characters.views.frame import character_page
from heartbreaker.web.posted import Posted

SIZES_WORTH_A_CHART = 3


def history(request: HttpRequest, viewer: Membership, character: Character) -> HttpResponse:
    """With `log`, every line about the character instead of their turning points."""
    asked = Posted(request)
    before = asked.maybe_number("before")
    log = read_log(viewer, before, about=character) if asked.flag("log") else None
    chart = _chart(growth(viewer, character))
    return character_page(request, viewer, character, "history", log=log, before=before, **chart)


def _chart(steps: list[Milestone]) -> dict[str, object]:
    return {
        "milestones": steps[:-1],
        "today": steps[-1],
        "grown": len({step.boxes for step in steps}) >= SIZES_WORTH_A_CHART,
        "labels": [*(f"Story {number}" for number in range(1, len(steps))), "Now"],
        "series": [
            ("Boxes", [step.boxes for step in steps]),
            ("Stones for the GM", [step.stones for step in steps]),
            ("Life", [step.life for step in steps]),
        ],
    }
