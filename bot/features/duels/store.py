"""Duels, and this feature's part in exporting and deleting data."""

from collections.abc import Iterator
from dataclasses import asdict

from bot.db.session import Row, Session
from bot.features.duels.rules import ERASED, LAPSES_AFTER, Duel, DuelRecord, DuelStatus
from bot.features.play.store import games
from bot.features.play.store.deletion import erase_games
from bot.runtime import jobs
from bot.runtime.jobs import JobKind
from bot.runtime.stored_data import StoredData, deleting_from

POST_RESULT = JobKind("duel result", is_urgent=True)  # Its subject is the duel's ID.
MEET_DEADLINE = JobKind("duel deadline", is_urgent=True, needs_discord=False)  # So is this one's.
CLOSE_MESSAGES = JobKind("duel closing")  # And this one's.

_INVOLVES_USER = "(challenger_id = :user_id OR opponent_id = :user_id)"

_SELECT = """SELECT duel_id AS id, server_id, channel_id, challenger_id, opponent_id, status,
                    challenged_at, lapses_at, puzzle_id, winner_id, offer_message_id,
                    acceptance_message_id FROM duels"""


def _duel_from(row: Row) -> Duel:
    return Duel(**{**row, "status": DuelStatus(row["status"])})


def load(db: Session, duel_id: int) -> Duel | None:
    row = db.row(f"{_SELECT} WHERE duel_id = :duel_id", duel_id=duel_id)
    return _duel_from(row) if row else None


def of_puzzle(db: Session, puzzle_id: int) -> Duel:
    [row] = db.rows(f"{_SELECT} WHERE puzzle_id = :puzzle_id", puzzle_id=puzzle_id)
    return _duel_from(row)


def recent(db: Session, user_id: int, now: int) -> list[Duel]:
    """Returns the user's duels that have not reached `lapses_at`, whatever their status."""
    sql = f"{_SELECT} WHERE {_INVOLVES_USER} AND lapses_at > :now"
    return [_duel_from(row) for row in db.rows(sql, user_id=user_id, now=now)]


def under_way(db: Session, server_id: int | None, user_id: int, now: int) -> list[Row]:
    """The ID, start and end of each duel being played in the server, or by the user."""
    return db.rows(
        f"""SELECT duel_id, start_word, end_word FROM duels JOIN puzzles USING (puzzle_id)
            WHERE lapses_at > :now AND status = 'active'
                AND (server_id = :server_id OR {_INVOLVES_USER})""",
        server_id=server_id,
        user_id=user_id,
        now=now,
    )


def remove_pending(db: Session, duel_id: int) -> None:
    db.run("DELETE FROM duels WHERE duel_id = :id AND status = 'pending'", id=duel_id)


def add(db: Session, duel: Duel) -> int:
    """Stores a new duel, and returns its ID."""
    return int(
        db.value(
            """INSERT INTO duels (server_id, channel_id, challenger_id, opponent_id, status,
                                  challenged_at, lapses_at)
               VALUES (:server_id, :channel_id, :challenger_id, :opponent_id, :status,
                       :challenged_at, :lapses_at)
               RETURNING duel_id""",
            **asdict(duel),
        )
    )


def save(db: Session, duel: Duel) -> None:
    db.run(
        """UPDATE duels SET challenger_id = :challenger_id, opponent_id = :opponent_id,
               status = :status, lapses_at = :lapses_at, puzzle_id = :puzzle_id,
               winner_id = :winner_id, offer_message_id = :offer_message_id,
               acceptance_message_id = :acceptance_message_id
           WHERE duel_id = :id""",
        **asdict(duel),
    )
    if duel.puzzle_id:
        games.set_deadline(db, duel.puzzle_id, duel.lapses_at)


def schedule_closing(db: Session, duel: Duel, now: int) -> None:
    """Has the duel's messages edited as soon as it is over."""
    if duel.offer_message_id:
        at = duel.lapses_at if duel.is_open(now) else now
        jobs.schedule(db, CLOSE_MESSAGES, duel.server_id, duel.id, at=at)


def record(db: Session, server_id: int, user_id: int) -> DuelRecord:
    [(played, decided, won)] = db.rows(
        f"""SELECT COUNT(*), COUNT(winner_id), COUNT(*) FILTER (WHERE winner_id = :user_id)
            FROM duels WHERE {_INVOLVES_USER} AND server_id = :server_id AND status = 'done'""",
        server_id=server_id,
        user_id=user_id,
    )
    return DuelRecord(won, played - decided, decided - won)


def _erase_history(db: Session, user_id: int, now: int) -> Iterator[None]:
    """Takes the user out of the duels that ended before today, and deletes their games of those."""
    old = f"{_SELECT} WHERE {_INVOLVES_USER} AND lapses_at < :before LIMIT 1"
    while row := db.row(old, user_id=user_id, before=now - LAPSES_AFTER):
        db.lock([row["server_id"]])
        if duel := load(db, row["id"]):
            _remove_player(db, duel, user_id, now)
        if row["puzzle_id"]:
            erase_games(db, row["puzzle_id"], user_id, is_puzzle_kept=False)
        yield


def _erase_user(db: Session, user_id: int, now: int) -> None:
    for row in db.rows(f"{_SELECT} WHERE {_INVOLVES_USER}", user_id=user_id):
        _remove_player(db, _duel_from(row), user_id, now)


def _remove_player(db: Session, before: Duel, user_id: int, now: int) -> None:
    duel = before.without(user_id, now)
    jobs.cancel(db, POST_RESULT, duel.server_id, duel.id)
    if duel.user_ids == (ERASED, ERASED):
        db.run("DELETE FROM duels WHERE duel_id = :id", id=duel.id)
        return
    save(db, duel)
    if before.is_open(now):
        schedule_closing(db, duel, now)
    if before.status_at(now) is DuelStatus.ACTIVE:  # Erasing is no way out of losing.
        jobs.schedule(db, MEET_DEADLINE, duel.server_id, duel.id, at=now)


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
