from django.http import HttpRequest, JsonResponse

from heartbreaker.accounts.idempotency import was_answered
from heartbreaker.accounts.models import User


def arrived(request: HttpRequest, user: User) -> JsonResponse:
    """Tells a page that heard no answer whether its act was done, without doing it."""
    return JsonResponse({"arrived": was_answered(user, request.GET.get("key", ""))})
