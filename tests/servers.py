"""The real `heartbreaker` command in a process of its own, and a client for its API."""

import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

import urllib3

from tests.api_client import ApiClient

ROOT = Path(__file__).resolve().parent.parent
COMMAND = (sys.executable, "-P", "-c", "from heartbreaker.cli import main; main()")
# Without bytecode on disk, each of the many starts would take twice as long.
UNSET = ("HEARTBREAKER_", "DATABASE_URL", "DJANGO_", "PYTHONPATH", "PYTHONDONTWRITEBYTECODE")


def eventually(check, seconds=60):
    """What `check` returns, once that is true. The limit only ends a test that would hang."""
    give_up = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < give_up, "It never came about."
        time.sleep(0.03)
    return result


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def clean_environment():
    return {name: value for name, value in os.environ.items() if not name.startswith(UNSET)}


class Site:
    """A data folder and an environment, in which commands run."""

    def __init__(self, folder, command=COMMAND, **environment):
        self.folder, self.command = Path(folder), command
        source = {"PYTHONPATH": str(ROOT)} if command is COMMAND else {}
        self.environment = {"HEARTBREAKER_DATA": str(folder), **source, **environment}

    def start(self, *arguments, **options):
        return subprocess.Popen(
            [*self.command, *map(str, arguments)],
            env={**clean_environment(), **self.environment},
            cwd=self.folder.parent,
            encoding="utf-8",
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
        )

    def run(self, *arguments):
        process = self.start(*arguments)
        output, errors = process.communicate(timeout=300)
        assert process.returncode == 0, output + errors
        return output

    def refusal(self, *arguments):
        """The one line with which the command fails."""
        process = self.start(*arguments)
        try:
            _, errors = process.communicate(timeout=300)
        finally:
            process.kill()
        assert process.returncode != 0
        [line] = errors.splitlines()
        return line

    def python(self, code):
        return self.run("manage", "shell", "--verbosity=0", "--command", code)

    def sql(self, statement):
        with closing(sqlite3.connect(self.folder / "heartbreaker.sqlite3")) as database, database:
            return database.execute(statement).fetchall()

    def serve(self, *arguments, port=0):
        return Server(self, arguments, port)


class Server:
    """Use it in a `with`. `output` is all that it has printed."""

    def __init__(self, site, arguments, port):
        self.site, self.arguments, self.port = site, arguments, port
        self.output = ""
        self.http = urllib3.PoolManager(maxsize=32, retries=False, timeout=60)

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        arguments = ["serve", "--port", self.port, *self.arguments]
        self.process = self.site.start(*arguments, stderr=subprocess.STDOUT, start_new_session=True)
        self.reader = threading.Thread(target=self.read, daemon=True)
        self.reader.start()
        try:
            eventually(self.is_ready, 180)
        except BaseException:
            self.kill()
            raise
        return self

    def read(self):
        with self.process.stdout as lines:
            for line in lines:
                self.output += line

    def is_ready(self):
        assert self.reader.is_alive(), self.output
        if not self.port and (printed := re.search(r"http://127.0.0.1:(\d+)", self.output)):
            self.port = int(printed[1])
        with suppress(urllib3.exceptions.HTTPError):
            return self.port and self.request("GET", "/healthz").status == 200

    def kill(self, how=signal.SIGKILL):
        """Signals the server and its workers, as a terminal would, and waits for their end."""
        if self.reader.is_alive():
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, how)
        self.reader.join(60)
        self.http.clear()
        return self.process.wait(60)

    def request(self, method, path, **options):
        return self.http.request(method, self.url + path, **options)


class Api(ApiClient):
    def __init__(self, server, token):
        super().__init__(token)
        self.server = server

    def carry(self, method, path, content, headers):
        return self.server.request(method, path, body=content or None, headers=headers)

    def read(self, response):
        return response.status, response.data
