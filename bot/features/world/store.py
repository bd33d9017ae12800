"""The world's puzzles and figures. They name nobody: each player's part is in their games."""

from bot.db.session import Row, Session
from bot.engine.puzzles.series import DAYS_REMEMBERED
from bot.features.play.rules.drawing import Drawn
from bot.features.play.rules.game import Game, Ladder, Mode, SharedPuzzle
from bot.features.play.store.puzzles import puzzle_from, store_puzzle
from bot.features.world.rules import band_of
from bot.runtime.stored_data import StoredData

SLOTS = 13
STORED_DATA = StoredData(tables=("world_days", "world_tally"))


def puzzles_between(db: Session, first: int, last: int) -> list[SharedPuzzle]:
    """The puzzles with these numbers, newest first. A day that nobody opened has none."""
    rows = db.rows(
        """SELECT * FROM world_days JOIN puzzles USING (puzzle_id)
           WHERE number BETWEEN :first AND :last ORDER BY number DESC""",
        first=first,
        last=last,
    )
    return [SharedPuzzle(Mode.WORLD, r["number"], r["puzzle_id"], puzzle_from(r)) for r in rows]


def puzzle(db: Session, number: int) -> SharedPuzzle | None:
    return next(iter(puzzles_between(db, number, number)), None)


def ladders_before(db: Session, number: int) -> list[Ladder]:
    earlier = puzzles_between(db, number - DAYS_REMEMBERED, number - 1)
    return [each.puzzle.ladder for each in reversed(earlier)]


def publish(db: Session, number: int, drawn: Drawn) -> SharedPuzzle:
    """Stores the day's puzzle, unless another process was quicker."""
    if published := puzzle(db, number):
        return published
    puzzle_id = store_puzzle(db, *drawn, None)
    db.run("INSERT INTO world_days VALUES (:number, :id)", number=number, id=puzzle_id)
    return SharedPuzzle(Mode.WORLD, number, puzzle_id, drawn.puzzle)


def number_of(db: Session, game: Game) -> int:
    return int(db.value("SELECT number FROM world_days WHERE puzzle_id = :id", id=game.puzzle_id))


def count_finisher(db: Session, game: Game, now: int) -> None:
    if game.mode is Mode.WORLD:
        db.run(
            """INSERT INTO world_tally VALUES (:number, :band, :slot, 1)
               ON CONFLICT (number, over_par, slot)
               DO UPDATE SET players = world_tally.players + 1""",
            number=number_of(db, game),
            band=band_of(game),
            slot=game.id % SLOTS,
        )


def tally(db: Session, number: int) -> dict[int, int]:
    sql = "SELECT over_par, SUM(players) FROM world_tally WHERE number = :number GROUP BY over_par"
    return {band: int(players) for band, players in db.rows(sql, number=number)}


def results_of(db: Session, user_id: int) -> list[Row]:
    """The number and status of each world daily that the user has finished."""
    return db.rows(
        """SELECT number, status FROM games JOIN world_days USING (puzzle_id)
           WHERE user_id = :user_id AND mode = 'world' AND status <> 'playing'""",
        user_id=user_id,
    )
