from django.urls import include, path

from campaigns.web import routes
from heartbreaker.discovery import import_all

# Addresses are tried in order, so the busiest come first.
import_all("characters.views", "campaigns.views", "heartbreaker.accounts.views")

urlpatterns = [path("api/v1/", include("api.urls")), *routes.patterns()]
handler400 = "heartbreaker.server.failures.bad_request"
handler500 = "heartbreaker.server.failures.server_error"
