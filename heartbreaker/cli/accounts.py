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
    from django.conf import settings

    from heartbreaker.accounts import operator

    path = operator.reset_password(username)
    if not settings.PUBLIC_URL:
        click.echo("Open this, with your server's address if that is different:", err=True)
    click.echo((settings.PUBLIC_URL or "http://127.0.0.1:8000") + path)
