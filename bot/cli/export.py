"""`wordladder export`."""

from itertools import chain

import click

from bot.cli.output import write
from bot.config import load_settings
from bot.db.session import LARGEST_ID
from bot.errors import InputError
from bot.features.scores.service.export import stream_results
from bot.hosting.messages import explaining_data_errors
from bot.locales import _


@click.command(help=_("Write a server's daily results as CSV. Safe while the bot runs."))
@click.option(
    "--server",
    type=click.IntRange(1, LARGEST_ID),
    required=True,
    metavar="ID",
    help=_("The server's ID."),
)
def export(server: int) -> None:
    with explaining_data_errors(_("Cannot read the database")):
        pieces = stream_results(load_settings().location, server)
        if (header := next(pieces, None)) is None:
            raise InputError(_("Server {id} has had no daily puzzle. Is that its ID?", id=server))
        write(chain([header], pieces))
