"""Who an `Authorization` header says that it is."""

from django.db.models import QuerySet

from heartbreaker.accounts.models import ApiToken, digest
from heartbreaker.prepared import Prepared


def token_in(authorization: str) -> ApiToken | None:
    scheme, _, secret = authorization.partition(" ")
    if scheme.lower() != "bearer":
        return None
    return _token.first(digest(secret.strip()))


@Prepared
def _token(hashed: str) -> QuerySet[ApiToken]:
    return ApiToken.objects.select_related("user").filter(digest=hashed)
