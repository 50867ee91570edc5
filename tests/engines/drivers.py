"""Debian's own Firefox and WebKit, each driven through the standard protocol that it speaks.

Playwright drives only its own builds of them.
"""

import json
import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest
import urllib3
from websockets.sync.client import connect

from tests.postgres import free_port
from tests.servers import eventually, is_open

ADVICE = "apt install firefox-esr webkit2gtk-driver xvfb xauth"


class Driver:
    """A subclass gives `go`, `run` (an expression whose value is JSON) and `perform`."""

    def sees(self, text):
        eventually(lambda: text in self.run("document.body ? document.body.innerText : ''"))

    def tap(self, selector, text=""):
        """With the mouse, on the first match that holds the text."""
        middle = f"""(() => {{
          const found = [...document.querySelectorAll({json.dumps(selector)})]
            .find((each) => each.textContent.includes({json.dumps(text)}));
          const busy = document.querySelector(".tapped") || document.readyState !== "complete";
          if (!found || busy) return null;
          found.scrollIntoView({{ block: "center" }});
          const {{ x, y, width, height }} = found.getBoundingClientRect();
          return {{ x: Math.round(x + width / 2), y: Math.round(y + height / 2) }};
        }})()"""
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        moves = [{"type": "pointerMove", **eventually(lambda: self.run(middle))}, *press]
        self.perform({"type": "pointer", "id": "mouse", "actions": moves})

    def type(self, selector, text):
        self.tap(selector)
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.perform({"type": "key", "id": "keyboard", "actions": keys})


class Firefox(Driver):
    """WebDriver BiDi."""

    def __init__(self, socket):
        self.socket, self.ids = socket, count(1)
        self.send("session.new", capabilities={})
        self.tab = self.send("browsingContext.getTree")["contexts"][0]["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        reply = json.loads(self.socket.recv(120))
        assert reply["type"] == "success", reply
        return reply["result"]

    def go(self, url):
        self.send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def run(self, expression):
        asked = {"target": {"context": self.tab}, "awaitPromise": False}
        answer = self.send(
            "script.evaluate", expression=f"JSON.stringify(({expression}) ?? null)", **asked
        )
        return json.loads(answer["result"]["value"])

    def perform(self, source):
        self.send("input.performActions", context=self.tab, actions=[source])


class WebKit(Driver):
    """Classic WebDriver."""

    def __init__(self, url):
        self.url = f"{url}/session"
        self.url += "/" + self.send("", capabilities={})["sessionId"]

    def send(self, path, **body):
        reply = urllib3.request("POST", self.url + path, json=body, timeout=120)
        assert reply.status == 200, reply.data
        return reply.json()["value"]

    def go(self, url):
        self.send("/url", url=url)

    def run(self, expression):
        return self.send("/execute/sync", script=f"return {expression}", args=[])

    def perform(self, source):
        self.send("/actions", actions=[source])


@contextmanager
def firefox():
    port = free_port()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        # With no names to look up, it can reach nothing but the server under test.
        Path(profile, "user.js").write_text('user_pref("network.dns.disabled", true);')
        options = ["--headless", "--profile", profile, "--remote-debugging-port", str(port)]
        with (
            _running(port, _program("firefox-esr", "firefox"), *options),
            connect(f"ws://127.0.0.1:{port}/session", proxy=None, open_timeout=120) as socket,
        ):
            yield Firefox(socket)


@contextmanager
def webkit():
    port = free_port()
    with _running(port, _program("xvfb-run"), "-a", _program("WebKitWebDriver"), f"--port={port}"):
        yield WebKit(f"http://127.0.0.1:{port}")


def _program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.fail(f"Try: {ADVICE}")


@contextmanager
def _running(port, *command):
    process = subprocess.Popen(command, start_new_session=True)
    try:
        eventually(lambda: is_open(port), 120)
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()
