"""A server's daily results as CSV."""

import csv
import re
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import islice

from bot.db.opening import inspect
from bot.db.session import Session
from bot.db.url import Location
from bot.features.scores.store import results
from bot.features.servers.store import days

HEADER = ["date", "puzzle", "user_id", "name", "steps", "par", "hints", "points", "banned"]
# Compressed, this many fit in one of Discord's files.
MOST_ROWS_IN_CHAT = 300_000
_ROWS_PER_PIECE = 200

# A spreadsheet may start a new cell at any of ; , tab or a line end, depending on its locale.
_FORMULA = re.compile(r"""(^|[;,\t\r\n])(?=[\s"]*[-=+@－＝＋＠])""")


def stream_results(location: Location, server_id: int) -> Iterator[str]:
    """Reads a database that the bot may be using. Yields nothing if there has been no daily."""
    with inspect(location) as db:
        if latest := days.latest(db, server_id):
            yield from csv_pieces(db, server_id, 1, latest.number)


def csv_pieces(
    db: Session, server_id: int, first: int, last: int, for_spreadsheet: bool = False
) -> Iterator[str]:
    """Excel needs a byte order mark to read accents, and rounds any number of over 15 digits."""
    rows = results.history(db, server_id, first, last)
    yield ("\ufeff" if for_spreadsheet else "") + _as_csv([HEADER])
    id_format = '="{}"' if for_spreadsheet else "{}"
    while some := list(islice(rows, _ROWS_PER_PIECE)):
        yield _as_csv(
            [day, number, id_format.format(user_id), _FORMULA.sub(r"\1'", name), *score]
            for day, number, user_id, name, *score in some
        )


def _as_csv(rows: Iterable[Iterable[object]]) -> str:
    text = StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
