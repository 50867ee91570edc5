from dataclasses import dataclass

from api import routing
from api.routing.paging import Page, Paging
from campaigns.models.campaign import Campaign, Membership
from campaigns.search.queries.results import SearchHit, hit, search


@dataclass(frozen=True)
class SearchQuery(Paging):
    q: str = ""
    before: int | None = None


@routing.get("campaigns/<int:pk>/search/", on=Campaign)
def search_campaign(viewer: Membership, query: SearchQuery) -> Page[SearchHit]:
    """All that holds every word of `q`, whatever its case and accents. The log comes last."""
    found = search(viewer, query.q, query.before)
    page = Page.cut(found.matches + found.logged, query)
    older = {"before": found.older, "offset": 0} if found.older else None
    return Page([hit(viewer, each, found.words) for each in page.results], page.further or older)
