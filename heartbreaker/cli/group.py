"""What every subcommand shares: `--data`, and failing in one line."""

import errno
import os
import sqlite3
from pathlib import Path
from typing import Any

import click

from heartbreaker.server.errors import ServerError


def _choose_folder(context: click.Context, parameter: click.Parameter, value: str | None) -> None:
    # Through the environment, it reaches the settings and every worker.
    if value is not None:
        if not value:
            raise click.BadParameter("it is empty.")
        os.environ["HEARTBREAKER_DATA"] = str(Path(value).expanduser().absolute())


data_option = click.option(
    "--data",
    metavar="DIR",
    callback=_choose_folder,
    expose_value=False,
    help="The data folder. Default: HEARTBREAKER_DATA, or your user data directory.",
)


class Group(click.Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        return super().resolve_command(ctx, ["serve", *args] if args[0].startswith("-") else args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit):
            raise
        except Exception as error:
            closed_pipe = isinstance(error, OSError) and error.errno == errno.EPIPE
            if closed_pipe or os.environ.get("HEARTBREAKER_DEBUG"):
                raise
            raise click.ClickException(explain(error)) from error


def explain(error: Exception) -> str:
    from django.db import Error as DatabaseError

    from heartbreaker.rules.errors import Problem

    cause = str(error).strip().partition("\n")[0]
    if isinstance(error, ServerError | Problem):
        return cause
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}." if error.filename else cause
    if isinstance(error, DatabaseError | sqlite3.Error):
        return f"The database cannot be used: {cause}"
    return f"{type(error).__name__}: {cause} (HEARTBREAKER_DEBUG=1 shows where)"
