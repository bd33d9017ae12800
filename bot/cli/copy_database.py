"""`wordladder copy-database`."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from time import monotonic

import click

from bot.cli.output import warn, write
from bot.config import load_settings, postgres_url_rule
from bot.db import transfer
from bot.db.errors import DataError
from bot.db.opening import is_in_use
from bot.db.session import Row
from bot.db.sqlite.files import FILE_NAME
from bot.db.url import Location, PostgresUrl
from bot.errors import InputError, UsageError
from bot.hosting.messages import explaining_data_errors
from bot.locales import _, ngettext

SQLITE = "sqlite:///"
SECONDS_BETWEEN_REPORTS = 2


@click.command(
    "copy-database",
    context_settings={"allow_extra_args": True},
    help=_(
        "Copy the database into an empty one, and verify it. URL is postgresql://… or "
        "sqlite:///path. Stop the bot first."
    ),
)
@click.argument("url")
@click.pass_context
def copy_database(ctx: click.Context, url: str) -> None:
    if ctx.args:  # click's own message would quote the address, with its password.
        raise UsageError(
            _(
                "Give one address: the database to copy to. The source is the database in "
                "WORDLADDER_DATABASE_URL or, if that is unset, the one in WORDLADDER_DATA_DIR."
            )
        )
    source, target = load_settings().location, _target_of(url)
    if isinstance(target, PostgresUrl) and str(target) == str(source):
        raise InputError(
            _(
                "{place} is the source, since WORDLADDER_DATABASE_URL names it. "
                "To copy from SQLite, unset that until the copy is made.",
                place=target,
            )
        )
    try:
        with explaining_data_errors(_("Cannot read the database")):
            rows = transfer.copy_database(source, target, _reporting)
    except InputError as error:
        advice = _("Nothing was changed. Fix that, then run this again.")
        raise InputError(f"{error}\n{advice}") from error
    summary = ngettext(
        "Copied {rows:,} row to {target}, and verified every table.",
        "Copied {rows:,} rows to {target}, and verified every table.",
        rows,
        rows=rows,
        target=target,
    )
    write([summary, "\n", _how_to_use(target), "\n"])
    if _is_stale(source):
        warn(
            _(
                "The bot is running, so the copy lacks what has been played since it began. "
                "To move, stop the bot and copy again into an empty database."
            )
        )


def _is_stale(source: Location) -> bool:
    with suppress(DataError):  # The copy has been made, whatever the source says now.
        return is_in_use(source)
    return False


def _target_of(url: str) -> PostgresUrl | Path:
    if target := PostgresUrl.parse(url):
        return target
    if not url.startswith(SQLITE) or url == SQLITE:
        rule = _("For a SQLite file, write sqlite:///relative/path or sqlite:////absolute/path.")
        raise InputError(f"{postgres_url_rule()} {rule}")
    path = Path(url.removeprefix(SQLITE)).expanduser().absolute()
    if url.endswith("/") or path.is_dir():
        path /= FILE_NAME
    if not path.parent.parent.exists():
        raise InputError(
            _(
                "There is no folder {path}. An absolute path takes four slashes: sqlite:////…",
                path=path.parent,
            )
        )
    return path


def _how_to_use(target: PostgresUrl | Path) -> str:
    if isinstance(target, PostgresUrl):
        return _("To use it, put its address in WORDLADDER_DATABASE_URL, and start the bot.")
    return _(
        "To use it, unset WORDLADDER_DATABASE_URL and run `wordladder restore` on the file. "
        "That installs it as {name} in WORDLADDER_DATA_DIR.",
        name=FILE_NAME,
    )


def _reporting(rows: Iterable[Row], table: str, count: int, is_verifying: bool) -> Iterator[Row]:
    reported_at = monotonic()
    for done, row in enumerate(rows):
        if monotonic() - reported_at > SECONDS_BETWEEN_REPORTS:
            reported_at = monotonic()
            facts = {"table": table, "done": done, "count": count}
            if is_verifying:
                warn(_("{table}: verified {done:,} of {count:,}", **facts))
            else:
                warn(_("{table}: copied {done:,} of {count:,}", **facts))
        yield row
    if is_verifying:
        warn(
            ngettext(
                "{table}: {rows:,} row", "{table}: {rows:,} rows", count, table=table, rows=count
            )
        )
