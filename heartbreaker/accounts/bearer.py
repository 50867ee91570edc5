"""Who an `Authorization` header says that it is."""

from heartbreaker.accounts.models import ApiToken, digest


def token_in(authorization: str) -> ApiToken | None:
    scheme, _, secret = authorization.partition(" ")
    if scheme.lower() != "bearer":
        return None
    return ApiToken.objects.select_related("user").filter(digest=digest(secret.strip())).first()
