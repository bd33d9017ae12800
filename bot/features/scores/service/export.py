"""A server's daily results as CSV."""

import csv
import re
from io import StringIO
from pathlib import Path

from bot.db.files import inspect
from bot.db.session import Session
from bot.features.scores.store import results
from bot.features.servers.store import days

HEADER = ["date", "puzzle", "user_id", "name", "steps", "par", "hints", "points"]

# A spreadsheet may start a new cell at any of ; , tab or a line end, depending on its locale.
_FORMULA = re.compile(r"""(^|[;,\t\r\n])(?=[\s"]*[-=+@－＝＋＠])""")


def results_csv(data_dir: Path, server_id: int) -> str | None:
    """Exports from a database that may be in use. Returns None if the server has had no daily."""
    with inspect(data_dir) as db:
        return as_csv(db, server_id) if days.latest(db, server_id) else None


def as_csv(db: Session, server_id: int) -> str:
    text = StringIO()
    writer = csv.writer(text)
    writer.writerow(HEADER)
    for date, number, user_id, name, *score in results.history(db, server_id):
        writer.writerow([date, number, user_id, _FORMULA.sub(r"\1'", name), *score])
    return text.getvalue()
