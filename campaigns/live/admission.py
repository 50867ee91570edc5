"""Who is at the other end of a socket, and whether they may still listen."""

import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qs, urlsplit

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest, parse_cookie

from campaigns.core import access, viewing
from campaigns.core.regions import Screen
from campaigns.models.campaign import Membership
from heartbreaker.accounts.bearer import token_in
from heartbreaker.accounts.cookies import session_key_in
from heartbreaker.accounts.models import User
from heartbreaker.accounts.sessions import SessionStore
from heartbreaker.rules.errors import Missing

ADDRESS = re.compile(r"/live/(?:(?P<campaign>[0-9]{1,18})|tv/(?P<link>[\w-]+))/")


@dataclass(frozen=True, slots=True)
class Ticket:
    """What a socket showed to get in. It is shown again whenever access may have changed."""

    campaign: int
    link: str
    session: str
    authorization: str
    after: int | None
    screen: Screen | None = None
    """Which of our pages it is. A program names none, and is sent no regions."""

    @classmethod
    def read(cls, scope: dict[str, Any]) -> "Ticket | None":
        headers = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
        address = ADDRESS.fullmatch(scope["path"])
        if not address or not _from_our_pages(headers):
            return None
        query = parse_qs(scope["query_string"].decode("latin-1"))
        after, screen = (query.get(name, [""])[0] for name in ("after", "screen"))
        return cls(
            campaign=int(address["campaign"] or 0),
            link=address["link"] or "",
            session=session_key_in(parse_cookie(headers.get("cookie", ""))),
            authorization=headers.get("authorization", ""),
            after=int(after) if re.fullmatch("[0-9]{1,18}", after) else None,
            screen=next((each for each in Screen if each == screen), None),
        )

    def admit(self) -> tuple[Membership, int | None] | None:
        """The viewer, and the id of their account."""
        try:
            if self.link:
                return access.viewer_by_link(self.link), None
            return self._member()
        except Missing:
            return None

    def _member(self) -> tuple[Membership, int]:
        request = HttpRequest()
        request.session = SessionStore(self.session if self.session.isalnum() else None)
        token = token_in(self.authorization)
        user = token.user if token else get_user(request)
        if not isinstance(user, User):
            raise Missing
        return viewing.as_chosen(request, access.viewer_in(user, self.campaign)), user.pk


def _from_our_pages(headers: dict[str, str]) -> bool:
    """A browser sends its cookies whichever site opens the socket. A program has no Origin."""
    if "origin" not in headers:
        return "cookie" not in headers
    try:
        origin = urlsplit(headers["origin"])
    except ValueError:
        return False
    return origin.netloc == headers.get("host") or origin.geturl() == settings.PUBLIC_URL
