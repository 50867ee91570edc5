"""How an action answers: briefly to the page's script, and with whole pages to a plain form."""

import re
from collections.abc import Sequence

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect

from heartbreaker.rules.errors import Gone, Missing, Problem
from heartbreaker.rules.merging import Clash
from heartbreaker.web.forms import Form, InvalidForm

_UNTYPED = re.compile(r"was_.*|base.*|.*password|csrfmiddlewaretoken|back|next|saw|settle")
_CHOICE = re.compile(r"[a-z0-9_-]*|True|False")


def acted(request: HttpRequest, outcome: HttpResponse | str | None = None) -> HttpResponse:
    """None stays on the page, which fetches itself again; an address goes there."""
    if isinstance(outcome, HttpResponse):
        return outcome
    if not scripted(request):
        return HttpResponseRedirect(outcome or back(request), status=303)
    if outcome:
        return HttpResponseClientRedirect(outcome)
    return HttpResponse(status=204, headers={"HX-Trigger": "acted"})


def refused(request: HttpRequest, problem: Problem) -> HttpResponse:
    if isinstance(problem, Missing) and request.method != "POST":
        template = "web/gone.html" if isinstance(problem, Gone) else "404.html"
        return render(request, template, {"problem": problem}, status=404)
    if isinstance(problem, Clash):
        template = "web/clash.html" if scripted(request) else "web/clashed.html"
        return render(request, template, {"problem": problem}, status=problem.status)
    problems = problem.problems if isinstance(problem, InvalidForm) else [problem]
    form = vars(request).get("bound_form")
    if scripted(request):
        return render(request, "web/refusals.html", {"problem": problem}, status=problem.status)
    if form and any(each.field in _shown(form) for each in problems) and not request.FILES:
        return _form_again(request, form, problems, problem.status)
    context = {"problem": problem, "typed": _words_in(request.POST)}
    return render(request, "web/refused.html", context, status=problem.status)


def _words_in(posted: QueryDict) -> str:
    """Without scripts nothing else keeps them: going back finds the form empty, or gone."""
    return "\n\n".join(
        "\n".join(filter(None, values))
        for name, values in posted.lists()
        if not _UNTYPED.fullmatch(name)
        and not all(_CHOICE.fullmatch(value.strip()) for value in values)
    )


def _form_again(
    request: HttpRequest, form: Form, problems: Sequence[Problem], status: int
) -> HttpResponse:
    """Without scripts, the form comes back as it was filled in, with each error by its field."""
    shown = _shown(form)
    for problem in problems:
        if problem.field in shown and not form.errors.get(shown[problem.field]):
            form.add_error(shown[problem.field], problem.detail)
    sent = [(name, value) for name, values in request.POST.lists() for value in values]
    context = {
        "form": form,
        "problems": [problem for problem in problems if problem.field not in shown],
        "carried": [pair for pair in sent if pair[0] not in {*shown, "csrfmiddlewaretoken"}],
        "back": back(request),
    }
    return render(request, "web/refused_form.html", context, status=status)


def _shown(form: Form) -> dict[str | None, str]:
    return {field.html_name: field.name for field in form.visible_fields()}


def dead_link(request: HttpRequest, problem: Missing) -> HttpResponse:
    """For a link that was its own proof, whose opener should be told what to do instead."""
    if request.method == "POST":
        return refused(request, problem)
    return render(request, "web/dead_link.html", {"problem": problem}, status=404)


def sign_in_first(request: HttpRequest) -> HttpResponse:
    posted = request.method == "POST"
    redirect = redirect_to_login(back(request) if posted else request.get_full_path())
    if not posted:
        return redirect
    response = acted(request, redirect.url)
    response["Heartbreaker-Signed-Out"] = "true"  # Or the script would take the act for done.
    return response


def scripted(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def back(request: HttpRequest) -> str:
    """Forms carry their page's address, since a proxy may have browsers withhold the referrer."""
    return _local(request.POST.get("back", ""))


def came_from(request: HttpRequest, otherwise: str) -> str:
    """The other page of ours that linked here, if the browser says so."""
    origin = f"{request.scheme}://{request.get_host()}"
    page = request.headers.get("Referer", "").removeprefix(origin)
    is_other = page.startswith("/") and page.partition("?")[0] != request.path
    return _local(page if is_other else otherwise)


def onward(request: HttpRequest) -> str:
    """Where somebody was going when they were asked to sign in."""
    return _local(request.POST.get("next") or request.GET.get("next", ""))


def _local(page: str) -> str:
    local = page.startswith("/") and page.isprintable()
    return page if local and url_has_allowed_host_and_scheme(page, None) else reverse("home")
