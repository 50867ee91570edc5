from django.urls import include, path

from campaigns.web import routes
from heartbreaker.discovery import import_all

import_all("heartbreaker.accounts.views", "campaigns.views", "characters.views")

urlpatterns = [path("api/v1/", include("api.urls")), *routes.patterns()]
handler500 = "heartbreaker.server.failures.server_error"

# Names that the base template links to, until their pages exist.
for _name in {"home", "account", "sign_in", "sign_out", "rules", "campaign_rules"}:
    if all(route.name != _name for route in routes.ROUTES):
        _address = f"pending/{_name}/" + ("<int:pk>/" if _name == "campaign_rules" else "")
        urlpatterns.append(path(_address, routes.ROUTES[0].answer, name=_name))
