from django.urls import include, path

from campaigns.web import routes
from heartbreaker.discovery import import_all

import_all("heartbreaker.accounts.views", "campaigns.views", "characters.views")

urlpatterns = [path("api/v1/", include("api.urls")), *routes.patterns()]
handler400 = "heartbreaker.server.failures.bad_request"
handler500 = "heartbreaker.server.failures.server_error"
