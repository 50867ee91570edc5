"""The real server, with one more view that does nothing: the most that a page could reach."""

from django.http import HttpResponse
from django.urls import path

from heartbreaker import cli
from heartbreaker.server import run

serve = run.run


def serve_with_a_bare_view(*arguments, **options):
    from heartbreaker.urls import urlpatterns

    urlpatterns.insert(0, path("bare/", lambda request: HttpResponse("ok")))
    serve(*arguments, **options)


if __name__ == "__main__":
    run.run = serve_with_a_bare_view
    cli.main()
