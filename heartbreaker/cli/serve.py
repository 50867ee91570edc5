import os
from contextlib import closing

import click

from heartbreaker import data
from heartbreaker.cli import banner
from heartbreaker.cli.setup import load_django
from heartbreaker.server import address
from heartbreaker.server.errors import ServerError


@click.command()
@click.option("--host", help="The address to listen on.  [default: 127.0.0.1]")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option("--lan", is_flag=True, help="Serve the local network, and print a QR code.")
@click.option("--demo", is_flag=True, help="Add a demo campaign, and print links into it.")
@click.option(
    "--workers",
    type=click.IntRange(1, 64),
    default=1,
    help="How many processes. More than one needs PostgreSQL.",
)
@click.option("--debug", is_flag=True, help="Show tracebacks in the browser. On loopback only.")
def serve(
    host: str | None, port: int, lan: bool, demo: bool, workers: int, debug: bool = False
) -> None:
    """Prepare the data folder, migrate and serve."""
    host = host or (address.EVERY_INTERFACE if lan else "127.0.0.1")
    if debug:
        _show_tracebacks(host)
    with closing(address.listen(host, port)) as listener:
        addresses = address.reachable_at(*listener.getsockname()[:2])
        if addresses.lan:
            os.environ["HEARTBREAKER_LAN_URL"] = addresses.lan[0]
        had_key = data.has_secret_key()
        load_django()
        from heartbreaker.backup.upgrade import upgrade
        from heartbreaker.server import jobs, locks, run

        if workers > 1 and not locks.on_postgres():
            raise ServerError("--workers needs PostgreSQL. Set DATABASE_URL, or leave it out.")
        with locks.serving():
            click.echo("Starting. The first time takes a few seconds.")
            upgrade()
            if not had_key:
                banner.warn_of_new_key()
            banner.show(addresses, lan=lan, demo=demo)
            jobs.start()
            run.run(listener, workers=workers)


def _show_tracebacks(host: str) -> None:
    if host not in ("127.0.0.1", "::1", "localhost") or os.environ.get("HEARTBREAKER_URL"):
        raise ServerError(
            "--debug shows secrets, so it serves only this machine. "
            "Leave out --lan, --host and HEARTBREAKER_URL."
        )
    os.environ["HEARTBREAKER_TRACEBACKS"] = "on loopback"
