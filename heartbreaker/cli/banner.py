"""What a starting server prints: where it is, and the links that let the first people in."""

import io
from contextlib import suppress
from urllib.parse import urlsplit

import click
import segno

from heartbreaker import data
from heartbreaker.server.address import Addresses

LAST_ADDRESS = "last-address"


def show(addresses: Addresses, *, lan: bool, demo: bool) -> None:
    from django.conf import settings

    from campaigns.demo import install
    from heartbreaker.accounts.operator import owner_link

    demo_links = install() if demo else {}
    here = settings.PUBLIC_URL or addresses.local
    click.echo(f"\nHeartbreaker is at {click.style(here + settings.PATH_PREFIX, bold=True)}")
    click.echo(f"Its data is in {data.folder()}. Ctrl-C stops it.")
    if not settings.PUBLIC_URL:
        show_lan(addresses, asked=lan)
        warn_of_new_address(addresses)
    if demo_links:
        _show_demo(demo_links, settings.PUBLIC_URL or settings.LAN_URL or here)
    if path := owner_link():
        click.echo("\nOpen this link to become the server's owner. It works once:")
        click.secho(f"  {here}{path}", bold=True)
    click.echo()


def warn_of_new_key() -> None:
    from heartbreaker.accounts.models import User

    if User.objects.exists():
        click.echo(
            "Warning: this database has accounts, but the secret key is new, which signs everyone "
            f"out. Put their key in {data.folder() / data.SECRET_KEY} or HEARTBREAKER_SECRET_KEY.",
            err=True,
        )


def warn_of_new_address(addresses: Addresses) -> None:
    """A browser keeps its cookie for one host, on whatever port."""
    if not addresses.lan:
        return
    note = data.folder() / LAST_ADDRESS
    before = note.read_text(encoding="utf-8") if note.exists() else ""
    hosts = [urlsplit(url).hostname or "" for url in addresses.lan]
    if before and before not in hosts:
        click.secho(f"\nThe address has changed: last time it was {before}.", bold=True)
        click.echo(
            "So phones are signed out. Show the campaign's invitation again: each guest taps "
            "their own name there, and the GM lets them back in."
        )
    with suppress(OSError):  # A full disk must not stop the server.
        note.write_text(hosts[0], encoding="utf-8")


def show_lan(addresses: Addresses, *, asked: bool) -> None:
    if not addresses.lan:
        click.echo(
            "No local network was found, so only this machine can reach it."
            if asked
            else "Only this machine can reach it. Add --lan to let phones on your Wi-Fi in."
        )
        return
    best, *others = addresses.lan
    click.echo(f"\nOn this network it is at {click.style(best, bold=True)}\n")
    _show_qr(best)
    if others:
        click.echo(f"If a phone cannot open that, try {' or '.join(others)}.")
        click.echo("--host ADDRESS makes invitations carry the one that works.")


def _show_qr(url: str) -> None:
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    # The blocks are the light squares, so the colours are fixed for light terminals' sake.
    with suppress(UnicodeEncodeError):
        for line in drawing.getvalue().splitlines():
            click.echo("  " + click.style(line, fg="bright_white", bg="black"))


def _show_demo(links: dict[str, str], origin: str) -> None:
    click.echo("\nThe demo campaign:")
    for label, path in links.items():
        click.echo(f"  {label}: {origin}{path}")
