"""Duels, and this feature's part in exporting and deleting data."""

from collections.abc import Iterator
from dataclasses import asdict, fields

from bot.db.session import Row, Session
from bot.engine.puzzles.pool import Puzzle
from bot.features.contests.store import deadlines
from bot.features.duels.rules import ERASED, LAPSES_AFTER, Duel, DuelRecord, DuelStatus
from bot.features.play.store.deletion import erase_games
from bot.features.play.store.puzzles import puzzle_from
from bot.runtime import jobs
from bot.runtime.jobs import JobKind
from bot.runtime.stored_data import StoredData, deleting_from

POST_RESULT = JobKind("duel result", is_urgent=True)  # Its subject is the duel's ID.

_INVOLVES_USER = "(challenger_id = :user_id OR opponent_id = :user_id)"

_COLUMNS = """duel_id AS id, server_id, channel_id, offer_message_id AS message_id, puzzle_id,
              lapses_at AS closes_at, challenger_id, opponent_id, status, challenged_at, winner_id,
              acceptance_message_id"""
_SELECT = f"SELECT {_COLUMNS} FROM duels"


def _duel_from(row: Row) -> Duel:
    values = {field.name: row[field.name] for field in fields(Duel)}
    return Duel(**{**values, "status": DuelStatus(row["status"])})


def load(db: Session, duel_id: int) -> Duel | None:
    row = db.row(f"{_SELECT} WHERE duel_id = :duel_id", duel_id=duel_id)
    return _duel_from(row) if row else None


def of_puzzle(db: Session, puzzle_id: int) -> Duel | None:
    row = db.row(f"{_SELECT} WHERE puzzle_id = :puzzle_id", puzzle_id=puzzle_id)
    return _duel_from(row) if row else None


def recent(db: Session, user_id: int, now: int) -> list[Duel]:
    """Returns the user's duels that have not reached their deadline, whatever their status."""
    sql = f"{_SELECT} WHERE {_INVOLVES_USER} AND lapses_at > :now"
    return [_duel_from(row) for row in db.rows(sql, user_id=user_id, now=now)]


def under_way(
    db: Session, server_id: int | None, user_id: int, now: int
) -> list[tuple[Duel, Puzzle]]:
    """The duels being played in the server, or by the user."""
    rows = db.rows(
        f"""SELECT {_COLUMNS}, ladder, difficulty, word_language
            FROM duels JOIN puzzles USING (puzzle_id)
            WHERE lapses_at > :now AND status = 'active'
                AND (server_id = :server_id OR {_INVOLVES_USER})""",
        server_id=server_id,
        user_id=user_id,
        now=now,
    )
    return [(_duel_from(row), puzzle_from(row)) for row in rows]


def remove_pending(db: Session, duel_id: int) -> None:
    db.run("DELETE FROM duels WHERE duel_id = :id AND status = 'pending'", id=duel_id)


def add(db: Session, duel: Duel) -> int:
    """Stores a new duel, and returns its ID."""
    return int(
        db.value(
            """INSERT INTO duels (server_id, channel_id, challenger_id, opponent_id, status,
                                  challenged_at, lapses_at)
               VALUES (:server_id, :channel_id, :challenger_id, :opponent_id, :status,
                       :challenged_at, :closes_at)
               RETURNING duel_id""",
            **asdict(duel),
        )
    )


def save(db: Session, duel: Duel) -> None:
    db.run(
        """UPDATE duels SET challenger_id = :challenger_id, opponent_id = :opponent_id,
               status = :status, lapses_at = :closes_at, puzzle_id = :puzzle_id,
               winner_id = :winner_id, offer_message_id = :message_id,
               acceptance_message_id = :acceptance_message_id
           WHERE duel_id = :id""",
        **asdict(duel),
    )


def record(db: Session, server_id: int, user_id: int) -> DuelRecord:
    [(played, decided, won)] = db.rows(
        f"""SELECT COUNT(*), COUNT(winner_id), COUNT(*) FILTER (WHERE winner_id = :user_id)
            FROM duels WHERE {_INVOLVES_USER} AND server_id = :server_id AND status = 'done'""",
        server_id=server_id,
        user_id=user_id,
    )
    return DuelRecord(won, played - decided, decided - won)


def _erase_history(db: Session, user_id: int, now: int) -> Iterator[None]:
    """Takes the user out of the duels that ended before today, one by one."""
    old = f"{_SELECT} WHERE {_INVOLVES_USER} AND lapses_at < :before LIMIT 1"
    while row := db.row(old, user_id=user_id, before=now - LAPSES_AFTER):
        db.lock([row["server_id"]])
        if duel := load(db, row["id"]):
            _remove_player(db, duel, user_id, now)
        yield


def _erase_user(db: Session, user_id: int, now: int) -> None:
    for row in db.rows(f"{_SELECT} WHERE {_INVOLVES_USER}", user_id=user_id):
        _remove_player(db, _duel_from(row), user_id, now)


def _remove_player(db: Session, before: Duel, user_id: int, now: int) -> None:
    duel = before.without(user_id, now)
    jobs.cancel(db, POST_RESULT, duel.server_id, duel.id)
    if duel.user_ids == (ERASED, ERASED):
        db.run("DELETE FROM duels WHERE duel_id = :id", id=duel.id)
    else:
        save(db, duel)
    if duel.puzzle_id:
        erase_games(db, duel.puzzle_id, user_id, is_puzzle_kept=False)
    if before.is_open(now):  # The closing job settles it, so erasing is no way out of losing.
        deadlines.close_early(db, duel, now)


STORED_DATA = StoredData(
    tables=("duels",),
    exports={
        "duels": f"""SELECT server_id, channel_id, challenger_id = :user_id AS is_challenger,
                            status, challenged_at, lapses_at, winner_id = :user_id AS is_winner
                     FROM duels WHERE {_INVOLVES_USER}"""
    },
    servers_of_user=f"SELECT server_id FROM duels WHERE {_INVOLVES_USER}",
    erase_history=_erase_history,
    erase_user=_erase_user,
    erase_server=deleting_from("duels"),
)
