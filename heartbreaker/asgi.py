import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "heartbreaker.settings")
django.setup(set_prefix=False)

from campaigns import live  # noqa: E402
from heartbreaker.server import stack  # noqa: E402
from heartbreaker.server.messages import Receive, Scope, Send  # noqa: E402

http = stack.http()


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    serve = http if scope["type"] == "http" else live.application
    await serve(stack.without_prefix(scope), receive, send)
