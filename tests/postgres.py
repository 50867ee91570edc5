"""A throw-away PostgreSQL on loopback. `python -m tests.postgres COMMAND` runs one against it."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path

import psycopg

from tests import programs


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Postgres:
    """Use it in a `with`. One that is not durable skips fsync, which only a power cut notices."""

    def __init__(self, *, durable=False):
        self.bin = Path(programs.require("PostgreSQL")).resolve().parent
        self.folder = Path(tempfile.mkdtemp(prefix="heartbreaker-postgres-"))
        self.port = free_port()
        self.durable = durable
        # PostgreSQL will not run as root.
        self.user = "nobody" if os.geteuid() == 0 else None

    def __enter__(self):
        if self.user:
            shutil.chown(self.folder, self.user)
        self.run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
        self.start()
        return self

    def __exit__(self, *error):
        if (self.folder / "data" / "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k '' -c fsync={self.durable}"
        # A vacuum sees none of a test's uncommitted rows, and a plan for empty tables can hang.
        options += f" -c autovacuum={self.durable}"
        self.run("pg_ctl", "start", "-w", "-l", self.folder / "log", "-o", options)

    def stop(self):
        """As abruptly as a crash: the next start replays the write-ahead log."""
        self.run("pg_ctl", "stop", "-w", "-m", "immediate")

    def url(self, name="postgres"):
        return f"postgres://postgres@127.0.0.1:{self.port}/{name}"

    def new_database(self, like="template1"):
        name = f"heartbreaker_{uuid.uuid4().hex}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {like.rpartition('/')[2]}")
        return self.url(name)

    def run(self, program, *arguments):
        command = [self.bin / program, "-D", self.folder / "data", *arguments]
        subprocess.run(
            command, user=self.user, cwd=self.folder, stdout=subprocess.DEVNULL, check=True
        )


def main(command):
    if not programs.find("PostgreSQL"):
        print(programs.left_out("PostgreSQL"))
        return bool(os.environ.get("CI"))
    with Postgres() as postgres:
        return subprocess.call(command, env={**os.environ, "DATABASE_URL": postgres.new_database()})


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
