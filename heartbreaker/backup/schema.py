"""Which migrations a database has had, and SQLite files as temporary Django databases."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps.registry import Apps
from django.db import connections
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.utils import ConnectionHandler

from heartbreaker.server.errors import ServerError

SCRATCH = "scratch"


@contextmanager
def opened(path: Path) -> Iterator[str]:
    """Gives the alias by which this thread, and no other, can use the file."""
    options = {"init_command": "PRAGMA synchronous=OFF"}
    settings = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}
    connections[SCRATCH] = ConnectionHandler({"default": {}, SCRATCH: settings})[SCRATCH]
    try:
        yield SCRATCH
    finally:
        connections[SCRATCH].close()
        del connections[SCRATCH]


def is_empty(alias: str = "default") -> bool:
    return not MigrationRecorder(connections[alias]).applied_migrations()


def is_behind(alias: str = "default") -> bool:
    executor = MigrationExecutor(connections[alias])
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def refuse_newer(what: str, alias: str = "default") -> None:
    loader = MigrationExecutor(connections[alias]).loader
    known = set(loader.disk_migrations)
    known.update(name for squash in loader.disk_migrations.values() for name in squash.replaces)
    if unknown := sorted(set(loader.applied_migrations) - known):
        raise ServerError(
            f"{what} was written by a newer Heartbreaker (it has the migration "
            f"{'.'.join(unknown[-1])}). Upgrade Heartbreaker to use it."
        )


def match(*, source: str, target: str) -> Apps:
    """Gives `target` exactly the migrations that `source` has had. Returns the models as then."""
    applied = MigrationExecutor(connections[source]).loader.applied_migrations
    executor = MigrationExecutor(connections[target])
    leaves = executor.loader.graph.leaf_nodes()
    plan = [
        (migration, backwards)
        for migration, backwards in executor.migration_plan(leaves)
        if (migration.app_label, migration.name) in applied
    ]
    return executor.migrate(leaves, plan=plan).apps
