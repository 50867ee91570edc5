import click

from heartbreaker.cli.setup import open_database


@click.command()
@click.argument("username")
def token(username: str) -> None:
    """Print a new API token. The account is created if need be."""
    open_database()
    from heartbreaker.accounts.operator import issue_token

    click.echo(issue_token(username))


@click.command()
@click.argument("username")
def reset_password(username: str) -> None:
    """Print a one-time link for choosing a new password."""
    open_database()
    from heartbreaker.accounts import operator

    _show_link(operator.reset_password(username))


@click.command()
@click.argument("number", type=click.IntRange(1, 2**62), required=False)
def rescue_gm(number: int | None) -> None:
    """List the GMs with no password, or print a re-entry link for the one of that NUMBER."""
    open_database()
    from django.urls import reverse

    from campaigns.core.queries.returns import gms_without_password
    from campaigns.joining.commands import returning

    if number:
        _show_link(reverse("join", args=[returning.rescue_gm(member=number).code]))
        return
    lines = [f"{gm.pk}: {gm.name}, of {gm.campaign.name}" for gm in gms_without_password()]
    click.echo("\n".join(lines) or "Every campaign has a GM with a password.")


def _show_link(path: str) -> None:
    from django.conf import settings

    if not settings.PUBLIC_URL:
        click.echo("Open this, with your server's address if that is different:", err=True)
    click.echo((settings.PUBLIC_URL or "http://127.0.0.1:8000") + path)
