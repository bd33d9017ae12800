"""Races and their rounds."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from bot.db.session import Row, Session
from bot.engine.puzzles.pool import Puzzle
from bot.features.contests.store import deadlines
from bot.features.play.rules.drawing import Drawn
from bot.features.play.store.deletion import delete_puzzle
from bot.features.play.store.games import GAME_CHANGED
from bot.features.play.store.puzzles import puzzle_from, store_puzzle
from bot.features.races.rules import LOBBY_LASTS, Ending, Phase, Race
from bot.features.servers.rules.members import Player
from bot.features.servers.store.players import IN_OWN_SERVER
from bot.runtime.jobs import JobKind
from bot.runtime.stored_data import run_to_the_end
from bot.shards import Shards

POST_PODIUM = JobKind("race podium", is_urgent=True)  # Its subject is the race's ID.
# These topics carry a race's ID. The first follows a change of phase, and the second any change.
RACE_MOVED_ON, RACE_CHANGED = "race moved on", "race changed"

_SELECT = """SELECT race_id AS id, server_id, channel_id, message_id, puzzle_id, closes_at,
                    starter_id, rounds, seconds, phase, ending, round, began_at, card_edited_at
             FROM races"""


def _race_from(row: Row) -> Race:
    ending = Ending(row["ending"]) if row["ending"] else None
    return Race(**{**row, "phase": Phase(row["phase"]), "ending": ending})


def _where(db: Session, condition: str, **parameters: object) -> list[Race]:
    return [*map(_race_from, db.rows(f"{_SELECT} WHERE {condition}", **parameters))]


def load(db: Session, race_id: int) -> Race | None:
    return next(iter(_where(db, "race_id = :id", id=race_id)), None)


def of_puzzle(db: Session, puzzle_id: int) -> Race | None:
    its_race = "race_id = (SELECT race_id FROM race_rounds WHERE puzzle_id = :id)"
    return next(iter(_where(db, its_race, id=puzzle_id)), None)


def open_for(db: Session, server_id: int | None, user_id: int | None = None) -> list[Race]:
    """The races that are not over, in this server and in any where the user has played."""
    return _where(
        db,
        f"ending IS NULL AND (server_id = :server_id OR {IN_OWN_SERVER})",
        server_id=server_id,
        user_id=user_id,
    )


def in_channel(db: Session, channel_id: int | None) -> Race | None:
    return next(iter(_where(db, "ending IS NULL AND channel_id = :id", id=channel_id)), None)


def overdue_rounds(db: Session, shards: Shards, since: int, now: int) -> list[Race]:
    """The races whose round ran out between these times, and has not been ended."""
    return _where(
        db,
        f"""ending IS NULL AND phase = :phase AND closes_at BETWEEN :since AND :now
            AND {shards.condition}""",
        phase=Phase.ROUND.value,
        since=since,
        now=now,
    )


def add(db: Session, starter: Player, channel_id: int, rounds: int, seconds: int, now: int) -> Race:
    race_id = db.value(
        """INSERT INTO races
               (server_id, channel_id, starter_id, rounds, seconds, phase, began_at, closes_at)
           VALUES (:server_id, :channel_id, :starter_id, :rounds, :seconds, :phase, :now, :until)
           RETURNING race_id""",
        server_id=starter.server_id,
        channel_id=channel_id,
        starter_id=starter.user_id,
        rounds=rounds,
        seconds=seconds,
        phase=Phase.LOBBY.value,
        now=now,
        until=now + LOBBY_LASTS,
    )
    race = load(db, race_id)
    assert race
    return race


def save(db: Session, race: Race) -> None:
    db.run(
        """UPDATE races SET message_id = :message_id, starter_id = :starter_id, phase = :phase,
               ending = :ending, round = :round, puzzle_id = :puzzle_id, began_at = :began_at,
               closes_at = :closes_at, card_edited_at = :card_edited_at
           WHERE race_id = :id""",
        **asdict(race),
    )


def note_progress(db: Session, race: Race, now: int) -> None:
    deadlines.update_card(db, race, at=race.next_edit_at(now, is_new_phase=False))
    db.notify(RACE_CHANGED, race.id, is_frequent=True)


def add_rounds(db: Session, race: Race, puzzles: Sequence[Drawn]) -> None:
    for number, drawn in enumerate(puzzles, start=1):
        db.run(
            "INSERT INTO race_rounds (race_id, round, puzzle_id) VALUES (:id, :round, :puzzle_id)",
            id=race.id,
            round=number,
            puzzle_id=store_puzzle(db, *drawn, race.server_id),
        )


def puzzle_ids(db: Session, race_id: int) -> list[int]:
    """Those of all its rounds, in order."""
    sql = "SELECT puzzle_id FROM race_rounds WHERE race_id = :id ORDER BY round"
    return db.column(sql, id=race_id)


def puzzle(db: Session, race: Race) -> Puzzle | None:
    row = db.row("SELECT * FROM puzzles WHERE puzzle_id = :id", id=race.puzzle_id)
    return puzzle_from(row) if row else None


def has_any_move(db: Session, race: Race) -> bool:
    sql = "SELECT 1 FROM games WHERE puzzle_id = :id AND version > 0 LIMIT 1"
    return db.row(sql, id=race.puzzle_id) is not None


def set_round_deadline(db: Session, race: Race, deadline: int) -> None:
    for game_id in db.column(
        """UPDATE games SET deadline = :deadline
           WHERE puzzle_id = :id AND status = 'playing' AND deadline <> :deadline
           RETURNING game_id""",
        id=race.puzzle_id,
        deadline=deadline,
    ):
        db.notify(GAME_CHANGED, game_id, is_frequent=True)


def remove(db: Session, race_id: int) -> Iterator[None]:
    for puzzle_id in puzzle_ids(db, race_id):
        db.run("DELETE FROM race_rounds WHERE puzzle_id = :id", id=puzzle_id)
        # A round has few games, and its puzzle must not outlive the row that leads to it.
        run_to_the_end(delete_puzzle(db, puzzle_id))
        yield
    db.run("DELETE FROM racers WHERE race_id = :id", id=race_id)
    db.run("DELETE FROM races WHERE race_id = :id", id=race_id)
    yield
