"""Browsers share cookies between the ports of a host, so ours are named for the installation.

1.0.0 used Django's own names. A browser that still holds only those is known by them.
"""

from collections.abc import Mapping

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse

FORMER_SESSION, FORMER_CSRF = "sessionid", "csrftoken"


def session_key_in(cookies: Mapping[str, str]) -> str:
    return cookies.get(settings.SESSION_COOKIE_NAME) or cookies.get(FORMER_SESSION, "")


class Sessions(SessionMiddleware):
    """It never changes a cookie of a former name, which may be another site's."""

    def process_request(self, request: HttpRequest) -> None:
        cookies = request.COOKIES
        if FORMER_CSRF in cookies:
            cookies.setdefault(settings.CSRF_COOKIE_NAME, cookies[FORMER_CSRF])
        super().process_request(request)
        if FORMER_SESSION in cookies and settings.SESSION_COOKIE_NAME not in cookies:
            request.session = self.SessionStore(cookies[FORMER_SESSION])

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session, renamed = request.session, settings.SESSION_COOKIE_NAME in request.COOKIES
        if session.accessed and not renamed and not session.is_empty():
            session.modified = True  # Which sends its cookie, under the new name.
        return super().process_response(request, response)


class Messages(CookieStorage):
    cookie_name = settings.MESSAGE_COOKIE_NAME
