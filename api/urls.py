from django.http import HttpRequest, HttpResponse
from django.urls import path, re_path
from django.views.decorators.csrf import csrf_exempt
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView

from api.routing import errors, views
from api.routing.schema import GeneratedOnce
from api.views import (  # noqa: F401  Importing a module adds its routes.
    account,
    backups,
    campaigns,
    character_creation,
    character_edits,
    characters,
    chronicle,
    clocks,
    computer,
    conflicts,
    encounters,
    handouts,
    heel,
    heel_moves,
    invitations,
    journal,
    log,
    members,
    messages,
    plots,
    portraits,
    prompts,
    returns,
    rewards,
    rules,
    ruleset,
    scenes,
    search,
    sessions,
    stories,
    table,
    transfer,
    vault,
    waiting,
    webhooks,
    workbench,
)
from heartbreaker.rules.errors import Missing


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    return errors.explain(Missing("There is no such route. Every address ends with a slash."))


urlpatterns = [
    path("schema/", SpectacularJSONAPIView.as_view(generator_class=GeneratedOnce), name="schema"),
    path("", SpectacularSwaggerSplitView.as_view(), name="api_reference"),
    *views.patterns(),
    re_path("", no_such_route),
]
