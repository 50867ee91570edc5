"""Who wrote each slip. The log says, and so it is known in a game that was imported too."""

from campaigns.models.event import Event
from campaigns.models.heel import Heel
from heartbreaker.rules.heel.table import SLIPS


def slip_writers(game: Heel) -> dict[int, int | None]:
    """A member's id, by slip. A rematch inherits its slips, and one that was filled is nobody's."""
    games = Heel.objects.filter(session__campaign=game.session.campaign_id)
    previous = dict(games.values_list("session", "previous__session"))
    sessions = [game.session_id]
    while earlier := previous.pop(sessions[-1], None):
        sessions.append(earlier)
    log = Event.objects.filter(campaign=game.session.campaign_id).order_by("seq")
    first = log.filter(session=sessions[-1], kind="heel.started").values_list("actor", flat=True)
    writers: dict[int, int | None] = dict.fromkeys(SLIPS, first.first())
    for line in log.filter(session__in=sessions, kind="heel.wrote").only("actor", "data"):
        writer = None if line.data.get("filled") else line.actor_id
        writers |= dict.fromkeys(line.data.get("slips", ()), writer)
    return writers
