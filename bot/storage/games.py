"""Games, move by move."""

from dataclasses import replace

from bot.core.game import Game, Ladder, Status
from bot.storage.database import Session
from bot.storage.days import daily_from


async def load(db: Session, game_id: int) -> Game | None:
    row = await db.row(
        """SELECT * FROM games JOIN puzzles USING (puzzle_id) JOIN days USING (puzzle_id)
           WHERE game_id = :game_id""",
        game_id=game_id,
    )
    if row is None:
        return None
    moves = await db.column(
        "SELECT word FROM moves WHERE game_id = :game_id ORDER BY step", game_id=game_id
    )
    ladder, status = (row["start_word"], *moves), Status(row["status"])
    return Game(
        game_id, row["user_id"], daily_from(row), ladder, status, row["hints"], row["version"]
    )


async def start_or_resume(db: Session, puzzle_id: int, user_id: int, now: int) -> Game:
    game_id = await db.value(
        """INSERT INTO games (puzzle_id, user_id, opened_at) VALUES (:puzzle_id, :user_id, :now)
           ON CONFLICT (puzzle_id, user_id) DO UPDATE SET opened_at = :now
           RETURNING game_id""",
        puzzle_id=puzzle_id,
        user_id=user_id,
        now=now,
    )
    game = await load(db, game_id)
    assert game
    return game


async def of_puzzle(db: Session, puzzle_id: int, user_id: int) -> Game | None:
    game_id = await db.value(
        "SELECT game_id FROM games WHERE puzzle_id = :puzzle_id AND user_id = :user_id",
        puzzle_id=puzzle_id,
        user_id=user_id,
    )
    return None if game_id is None else await load(db, game_id)


async def last_opened_unfinished(
    db: Session, server_id: int, user_id: int, since: int
) -> Game | None:
    game_id = await db.value(
        """SELECT game_id FROM games JOIN days USING (puzzle_id)
           WHERE user_id = :user_id AND opened_at >= :since
               AND server_id = :server_id AND status = 'playing'
           ORDER BY opened_at DESC, game_id DESC LIMIT 1""",
        server_id=server_id,
        user_id=user_id,
        since=since,
    )
    return None if game_id is None else await load(db, game_id)


async def advance(db: Session, game: Game, ladder: Ladder, status: Status) -> Game:
    """Stores the next version of an unfinished game."""
    version = await db.value(
        """UPDATE games SET status = :status, version = version + 1
           WHERE game_id = :game_id AND version = :version AND status = 'playing'
           RETURNING version""",
        game_id=game.id,
        version=game.version,
        status=status.value,
    )
    if version is None:
        raise RuntimeError(f"Game {game.id} is finished, or has changed since it was read")
    await db.run("DELETE FROM moves WHERE game_id = :game_id", game_id=game.id)
    await db.run_each(
        "INSERT INTO moves (game_id, step, word) VALUES (:game_id, :step, :word)",
        [{"game_id": game.id, "step": n, "word": word} for n, word in enumerate(ladder) if n],
    )
    return replace(game, ladder=ladder, status=status, version=version)
