"""Who an `Authorization` header says that it is."""

from heartbreaker.accounts.models import ApiToken, digest


def token_in(authorization: str) -> ApiToken | None:
    scheme, _, secret = authorization.partition(" ")
    if scheme.lower() != "bearer":
        return None
    try:
        return ApiToken.objects.select_related("user").get(digest=digest(secret.strip()))
    except ApiToken.DoesNotExist:
        return None
