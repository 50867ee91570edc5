"""The real application on a port of its own, and the browsers that visit it."""

import asyncio
import socket
import threading

import uvicorn
from django.conf import settings
from django.urls import reverse

from heartbreaker.server.run import configure
from tests.clients import Pages
from tests.servers import eventually

PHONE = {"width": 390, "height": 844}
LAPTOP = {"width": 1440, "height": 900}
# Chromium logs a refusal and a lost connection as errors, and tests bring both about.
EXPECTED = ("status of 4", "Response Status Error Code 4", "net::ERR_", "WebSocket connection")
HTMX_EVENTS = ("htmx:afterRequest", "htmx:sendError", "htmx:sendAbort")


class LiveServer:
    """Runs in a thread, so that it shares the test's database and its patched dice."""

    port = 0

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def application(self):
        from heartbreaker.asgi import application

        return application

    def start(self):
        listener = socket.create_server(("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        self.server = uvicorn.Server(configure(self.application()))
        self.thread = threading.Thread(target=self.server.run, args=[[listener]], daemon=True)
        self.thread.start()
        eventually(lambda: self.server.started)

    def stop(self):
        self.server.should_exit = True
        self.thread.join()


class RememberingServer(LiveServer):
    """Every visitor's new browser asks for some fifty files, so each answer is made only once."""

    answers = {}

    def application(self):
        application = super().application()

        async def serve_file(scope, receive, send):
            if (path := scope["path"]) not in self.answers:
                messages = asyncio.Queue()
                await application(scope, receive, messages.put)
                self.answers[path] = [messages.get_nowait() for _ in range(messages.qsize())]
            for message in self.answers[path]:
                await send(message)

        async def serve(scope, receive, send):
            is_file = scope["path"].startswith(settings.STATIC_URL)
            await (serve_file if is_file else application)(scope, receive, send)

        return serve


class Visitors:
    """Each call is one more person's own browser. `errors` gathers what their consoles report."""

    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.contexts, self.errors = [], []

    def __call__(self, who=None, route=None, *args, phone=False, **options):
        """`who` is a member, a user or None; `route` is a URL's name, or an address."""
        defaults = {"viewport": PHONE if phone else LAPTOP, "reduced_motion": "reduce"}
        context = self.browser.new_context(base_url=self.server.url, **defaults | options)
        self.contexts.append(context)
        context.on("console", self._note)
        context.on("weberror", lambda thrown: self.errors.append(thrown.error.stack))
        if who:
            name = settings.SESSION_COOKIE_NAME
            cookie = {"name": name, "value": Pages(who).cookies[name].value}
            context.add_cookies([{**cookie, "url": self.server.url}])
        page = context.new_page()
        if route:
            page.goto(route if "/" in route else reverse(route, args=args))
        if route and options.get("has_touch"):  # A sooner tap is half of the one that led here.
            page.wait_for_function("() => performance.now() > 300")
        return page

    def close(self):
        for context in self.contexts:
            context.close()

    def _note(self, message):
        expected = any(words in message.text for words in EXPECTED + HTMX_EVENTS)
        if message.type == "error" and not expected:
            self.errors.append(message.text)
