from django.http import HttpRequest, JsonResponse

from heartbreaker.accounts.idempotency import JOINED_HEADER, headers_answered
from heartbreaker.accounts.models import User


def arrived(request: HttpRequest, user: User) -> JsonResponse:
    """Tells a page that heard no answer whether its act was done, without doing it."""
    headers = headers_answered(user, request.GET.get("key", ""))
    joined = {name: said for name, said in (headers or {}).items() if name == JOINED_HEADER}
    return JsonResponse({"arrived": headers is not None}, headers=joined)
