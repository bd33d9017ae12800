"""The world's puzzles and figures. They name nobody: each player's part is in their games."""

from bot.db.session import Row, Session
from bot.features.play.rules.drawing import Drawn
from bot.features.play.rules.game import Game, Ladder
from bot.features.play.store.puzzles import puzzle_from, store_puzzle
from bot.features.world.rules import WorldPuzzle, band_of
from bot.runtime.stored_data import StoredData

SLOTS = 13  # Each count is split over this many rows, so that finishers seldom wait for one.
STORED_DATA = StoredData(tables=("world_days", "world_tally"))


def puzzles_between(
    db: Session, first: int, last: int, language: str | None = None
) -> list[WorldPuzzle]:
    """The puzzles with these numbers, newest first. A day that nobody opened has none."""
    rows = db.rows(
        """SELECT * FROM world_days JOIN puzzles USING (puzzle_id)
           WHERE number BETWEEN :first AND :last ORDER BY number DESC""",
        first=first,
        last=last,
    )
    return [
        WorldPuzzle(row["number"], row["puzzle_id"], puzzle_from(row))
        for row in rows
        if language in (None, row["language"])
    ]


def puzzle(db: Session, language: str, number: int) -> WorldPuzzle | None:
    return next(iter(puzzles_between(db, number, number, language)), None)


def ladders_before(db: Session, language: str, number: int) -> list[Ladder]:
    stored = db.column(
        """SELECT ladder FROM world_days JOIN puzzles USING (puzzle_id)
           WHERE language = :language AND number < :number ORDER BY number""",
        language=language,
        number=number,
    )
    return [tuple(ladder.split()) for ladder in stored]


def publish(db: Session, number: int, drawn: Drawn) -> WorldPuzzle:
    """Stores the day's puzzle, unless another process was quicker."""
    language = drawn.puzzle.language
    if published := puzzle(db, language, number):
        return published
    puzzle_id = store_puzzle(db, *drawn, None)
    sql = "INSERT INTO world_days VALUES (:number, :language, :id)"
    db.run(sql, number=number, language=language, id=puzzle_id)
    return WorldPuzzle(number, puzzle_id, drawn.puzzle)


def number_of(db: Session, game: Game) -> int:
    return int(db.value("SELECT number FROM world_days WHERE puzzle_id = :id", id=game.puzzle_id))


def count_finisher(db: Session, game: Game) -> None:
    db.run(
        """INSERT INTO world_tally VALUES (:puzzle_id, :band, :slot, 1)
           ON CONFLICT (puzzle_id, over_par, slot)
           DO UPDATE SET players = world_tally.players + 1""",
        puzzle_id=game.puzzle_id,
        band=band_of(game),
        slot=game.id % SLOTS,
    )


def tally(db: Session, puzzle_id: int) -> dict[int, int]:
    sql = "SELECT over_par, SUM(players) FROM world_tally WHERE puzzle_id = :id GROUP BY over_par"
    return {band: int(players) for band, players in db.rows(sql, id=puzzle_id)}


def results_of(db: Session, user_id: int) -> list[Row]:
    """The number and status of each world daily that the user has finished, in any language."""
    return db.rows(
        """SELECT number, status FROM games JOIN world_days USING (puzzle_id)
           WHERE user_id = :user_id AND mode = 'world' AND status <> 'playing'""",
        user_id=user_id,
    )
