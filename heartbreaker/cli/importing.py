from pathlib import Path

import click

from heartbreaker.cli.setup import open_database


@click.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("username")
def import_campaign(file: Path, username: str) -> None:
    """Bring in an exported campaign of any size, with that account as its GM."""
    open_database()
    from campaigns.transfer import commands
    from heartbreaker.accounts.operator import account_named

    gm = commands.import_campaign(
        user=account_named(username), upload=file.read_bytes(), any_size=True
    )
    click.echo(f"{gm.campaign.name} is here, with {username} as its GM.")
