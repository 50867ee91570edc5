"""The `heartbreaker` command. Django loads only inside the subcommands that need it."""

import click

from heartbreaker.cli.accounts import rescue_gm, reset_password, token
from heartbreaker.cli.backup import backup, move_to_postgres, restore
from heartbreaker.cli.group import Group, data_option
from heartbreaker.cli.importing import import_campaign
from heartbreaker.cli.manage import manage
from heartbreaker.cli.plan import plan
from heartbreaker.cli.serve import serve


@click.group(
    "heartbreaker",
    cls=Group,
    invoke_without_command=True,
    context_settings={"ignore_unknown_options": True, "help_option_names": ["-h", "--help"]},
)
@data_option
@click.version_option(package_name="heartbreaker", prog_name="Heartbreaker")
@click.pass_context
def main(context: click.Context) -> None:
    """A campaign manager for Fantasy Heartbreaker and Achilles' Heel.

    With no command it serves, so `heartbreaker --lan` is `heartbreaker serve --lan`.
    """
    if context.invoked_subcommand is None:
        context.invoke(serve)


for command in (
    serve,
    plan,
    token,
    reset_password,
    rescue_gm,
    backup,
    restore,
    move_to_postgres,
    import_campaign,
    manage,
):
    main.add_command(data_option(command))
