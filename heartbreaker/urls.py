from django.conf import settings
from django.urls import URLPattern, URLResolver, include, path

# Addresses are tried in order, so the busiest come first.
site = [
    path("api/v1/", include("api.urls")),
    path("", include("campaigns.table.urls")),
    path("", include("campaigns.feed.urls")),
    path("", include("characters.urls")),
    path("", include("campaigns.home.urls")),
    path("", include("campaigns.core.urls")),
    path("", include("campaigns.stories.urls")),
    path("", include("campaigns.heel.urls")),
    path("", include("campaigns.journal.urls")),
    path("", include("campaigns.chronicle.urls")),
    path("", include("campaigns.clocks.urls")),
    path("", include("campaigns.computer.urls")),
    path("", include("campaigns.handouts.urls")),
    path("", include("campaigns.portraits.urls")),
    path("", include("campaigns.search.urls")),
    path("", include("campaigns.joining.urls")),
    path("", include("campaigns.transfer.urls")),
    path("", include("campaigns.waiting.urls")),
    path("", include("campaigns.webhooks.urls")),
    path("", include("heartbreaker.accounts.urls")),
]
urlpatterns: list[URLPattern | URLResolver] = [
    path(f"{settings.PATH_PREFIX}/".removeprefix("/"), include(site))
]
handler400 = "heartbreaker.server.failures.bad_request"
handler500 = "heartbreaker.server.failures.server_error"
