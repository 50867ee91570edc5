from pathlib import Path

import click

from heartbreaker.cli.setup import load_django


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Save the whole server to FILE. Safe while people play."""
    load_django()
    from heartbreaker.backup.save import save

    save(file)
    click.echo(f"Saved {file}. It holds the secret key and every account, so keep it private.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Replace the whole server with the backup in FILE. What it replaces is kept."""
    load_django()
    from heartbreaker.backup import restore

    kept = restore.restore(file)
    click.echo(f"Restored {file}." + (f" What it replaced is kept in {kept}." if kept else ""))


@click.command(short_help="Copy the SQLite database into PostgreSQL.")
def move_to_postgres() -> None:
    """Copy the data folder's SQLite database into the PostgreSQL that DATABASE_URL names."""
    load_django()
    from heartbreaker.backup import restore

    restore.move_to_postgres()
    click.echo("Moved. Serve with this DATABASE_URL from now on. The SQLite file is unchanged.")
