import click

from heartbreaker.cli.setup import load_django


@click.command(context_settings={"ignore_unknown_options": True}, add_help_option=False)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def manage(arguments: tuple[str, ...]) -> None:
    """Run one of Django's own commands."""
    load_django()
    from django.core.management import execute_from_command_line

    from heartbreaker.backup import upgrade

    if arguments[:1] == ("migrate",):
        upgrade.back_up_first()
    execute_from_command_line(["heartbreaker manage", *arguments])
