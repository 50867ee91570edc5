"""The two servers, each in a process of its own, and the one client that loads them."""

import json
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.postgres import free_port
from tests.servers import COMMAND, ROOT, Site, eventually, is_open

NODE = Path(__file__).parent / "node"
RELEASE = "b4cf0e0e2ee5543648a562feaccb0018664527b6"  # 1.0.0
WITH_BARE_VIEW = (sys.executable, "-m", "tests.bench.bare")


def install_peer():
    if not shutil.which("npm"):
        sys.exit("The benchmark needs Node.js and npm, for boardgame.io and for its client.")
    if not (NODE / "node_modules").is_dir():
        subprocess.run(["npm", "install", "--silent", "--no-package-lock"], cwd=NODE, check=True)


def _installed_release():
    """Its Python, in an environment of its own, with the versions that it was released with."""
    folder = ROOT / "build" / f"release-{RELEASE[:7]}"
    python, source = folder / "venv/bin/python", folder / "source"
    if not (folder / "installed").exists():
        source.mkdir(parents=True, exist_ok=True)
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", source], input=archive, check=True)
        subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
        install = [python, "-m", "pip", "install", "--quiet", "-c", "requirements.lock", "."]
        subprocess.run(install, cwd=source, check=True)
        (folder / "installed").touch()
    return python


@contextmanager
def scratch():
    """Beside the checkout, since /tmp may be memory, where being durable is free."""
    (ROOT / "build").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=ROOT / "build") as folder:
        yield Path(folder)


def drive(name, url, **job):
    given = json.dumps({"name": name, "url": url, **job})
    run = subprocess.run(
        ["node", NODE / "drive.js"], input=given, capture_output=True, text=True, timeout=300
    )
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


class Ours:
    def __init__(self, server):
        self.site, self.url, self.pid = server.site, server.url, server.process.pid

    def fill(self, name, **arguments):
        code = f"from tests.bench import tables; tables.say({name!r}, {json.dumps(arguments)!r})"
        return json.loads(self.site.python(code))

    def full_tables(self, count):
        script = str(Path(__file__).with_name("full_tables.py"))
        return json.loads(
            self.site.python(f"import runpy; runpy.run_path({script!r})['say']({count})")
        )

    def run(self, name, tables, **job):
        made = self.fill("tables", count=tables)
        return drive(name, self.url, kind="ours", tables=made, pid=self.pid, **job)


class Peer:
    def __init__(self, url, pid):
        self.url, self.pid = url, pid

    def run(self, name, tables, **job):
        made = [{"index": 0}] * tables
        return drive(name, self.url, kind="peer", tables=made, pid=self.pid, **job)


def ours(*arguments, bare=False, **environment):
    command = WITH_BARE_VIEW if bare else COMMAND
    return _serving(command, arguments, PYTHONPATH=str(ROOT), **environment)


def release():
    return _serving((_installed_release(), *COMMAND[1:]), ())


@contextmanager
def _serving(command, arguments, **environment):
    with scratch() as folder:
        site = Site(folder / "data", command, **environment)
        with site.serve(*arguments) as server:
            # Or the daily backup would fall due a minute from now, in the middle of a measure.
            site.python("from heartbreaker.backup import shelf; shelf.add_daily()")
            yield Ours(server)


@contextmanager
def peer(sheet):
    port = free_port()
    with scratch() as folder:
        command = ["node", NODE / "peer.js", str(port), folder, json.dumps(sheet)]
        process = subprocess.Popen(["env", "NODE_ENV=production", *command])
        try:
            eventually(lambda: is_open(port))
            yield Peer(f"http://127.0.0.1:{port}", process.pid)
        finally:
            process.kill()
            process.wait()
