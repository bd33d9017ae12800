"""`wordladder user`. It imports the features late, since that is slow."""

import asyncio

import click

from bot.cli.output import write, write_line
from bot.config import load_settings
from bot.db.session import LARGEST_ID
from bot.hosting.messages import explaining_data_errors
from bot.locales import _

id_argument = click.argument("id", type=click.IntRange(1, LARGEST_ID))


@click.group(help=_("Export or erase what is stored about a person. Safe while the bot runs."))
def user() -> None:
    pass


@user.command(help=_("Write everything about the Discord user with this ID, as JSON."))
@id_argument
def export(id: int) -> None:
    from bot.hosting.users import export_user

    with explaining_data_errors(_("Cannot read the database")):
        asyncio.run(export_user(load_settings().location, id, write))


@user.command(help=_("Erase everything about the Discord user with this ID, in every server."))
@id_argument
def erase(id: int) -> None:
    from bot.hosting.users import erase_user

    with explaining_data_errors():
        was_known = asyncio.run(erase_user(load_settings().location, id))
    if was_known:
        write_line(_("Erased user {id}. Backups made before now still hold their data.", id=id))
    else:
        write_line(_("Nothing is stored about user {id}.", id=id))
