"""Games, move by move."""

from dataclasses import asdict, replace

from bot.db.session import Row, Session
from bot.features.play.rules import trail as trails
from bot.features.play.rules.game import (
    MOST_GAMES_OF_A_PUZZLE,
    Daily,
    Game,
    Hint,
    Ladder,
    Status,
)
from bot.features.play.rules.modes import mode_with
from bot.features.play.rules.trail import RungHistory, Trail
from bot.features.play.store.dailies import daily_from
from bot.features.play.store.puzzles import puzzle_from, word_set_from
from bot.features.servers.rules.calendar import GRACE

NO_SERVER = 0
# A typed command looks this far back in a player's history, and for this many open games.
_GAMES_SEARCHED, _GAMES_OFFERED = 200, 20
_SECONDS_LATE = 10
# These topics carry a game's ID and a puzzle's.
GAME_CHANGED, PUZZLE_PLAYED = "game changed", "puzzle played"

# Moves and hints come in the same row, which saves two queries on every move.
_SELECT = """
    SELECT games.*, ladder, difficulty, word_language, word_set, rulings, drawn_for,
        server_id, number, date, starts_at, ends_at, title,
        (SELECT group_concat(step || ' ' || word, ',') FROM moves
         WHERE moves.game_id = games.game_id) AS moves,
        (SELECT group_concat(word || ' ' || next_word || ' ' || stage, ',') FROM hints
         WHERE hints.game_id = games.game_id) AS hints
    FROM games JOIN puzzles USING (puzzle_id) LEFT JOIN days USING (puzzle_id)"""
_GAMES_OF_PUZZLE = f"""
    SELECT game_id FROM games WHERE puzzle_id = :puzzle_id AND user_id = :user_id
    ORDER BY game_id DESC LIMIT {MOST_GAMES_OF_A_PUZZLE}"""


def _unpacked(concatenated: str | None) -> list[list[str]]:
    return [each.split() for each in concatenated.split(",")] if concatenated else []


def _game_from(row: Row) -> Game:
    moves, hints = _unpacked(row["moves"]), _unpacked(row["hints"])
    mode, puzzle = mode_with(row["mode"]), puzzle_from(row)
    daily = daily_from(row) if row["number"] else None
    return Game(
        id=row["game_id"],
        user_id=row["user_id"],
        mode=mode,
        puzzle_id=row["puzzle_id"],
        puzzle=puzzle,
        word_set=word_set_from(row),
        ladder=(puzzle.start, *(word for _, word in sorted(moves, key=lambda move: int(move[0])))),
        daily=daily,
        closes_at=daily.day.closes_at if daily and mode.is_ranked else row["deadline"],
        status=Status(row["status"]),
        hints_taken=tuple(Hint(word, following, int(stage)) for word, following, stage in hints),
        version=row["version"],
        is_shared=bool(row["is_shared"]),
        is_voided=bool(row["is_voided"]),
        server_id=row["drawn_for"],
        trail=_trail_from(row),
        has_clues=bool(row["has_clues"]),
        opened_at=row["opened_at"],
    )


def _trail_from(row: Row) -> Trail | None:
    if row["trail"]:
        return trails.unpack(row["trail"])
    return None if row["version"] else (RungHistory(),)


def load(db: Session, game_id: int) -> Game | None:
    row = db.row(f"{_SELECT} WHERE game_id = :game_id", game_id=game_id)
    return _game_from(row) if row else None


def owner_of(game_id: int, db: Session) -> int:
    """Returns the game's server, or its player if it has none."""
    sql = """SELECT COALESCE(drawn_for, user_id) FROM games JOIN puzzles USING (puzzle_id)
             WHERE game_id = :game_id"""
    return int(db.value(sql, game_id=game_id) or NO_SERVER)


def latest(db: Session, puzzle_id: int, user_id: int, mode: str) -> Game | None:
    row = db.row(
        f"""{_SELECT} WHERE puzzle_id = :puzzle_id AND user_id = :user_id AND mode = :mode
            ORDER BY game_id DESC LIMIT 1""",
        mode=mode,
        puzzle_id=puzzle_id,
        user_id=user_id,
    )
    return _game_from(row) if row else None


def finished_by(db: Session, puzzle_id: int, user_id: int) -> list[Game]:
    """The player's finished games of a puzzle, oldest first."""
    rows = db.rows(
        f"{_SELECT} WHERE game_id IN ({_GAMES_OF_PUZZLE}) AND status <> 'playing' ORDER BY game_id",
        puzzle_id=puzzle_id,
        user_id=user_id,
    )
    return [*map(_game_from, rows)]


def count_of(db: Session, puzzle_id: int, user_id: int) -> int:
    """How many games of a puzzle the player has, counting no further than the limit."""
    return len(db.column(_GAMES_OF_PUZZLE, puzzle_id=puzzle_id, user_id=user_id))


def has_finished(db: Session, puzzle_id: int, user_id: int, mode: str) -> bool:
    """An erased game counts as finished, since there is no second try."""
    game = latest(db, puzzle_id, user_id, mode)
    return game.status is not Status.PLAYING if game else was_erased(db, puzzle_id, user_id)


def recently_finished(db: Session, user_id: int, first: str, second: str) -> list[int]:
    """The puzzles between these two words, among the last few that the user opened and finished."""
    return db.column(
        """SELECT puzzle_id FROM (
               SELECT puzzle_id, status FROM games WHERE user_id = :user_id
               ORDER BY opened_order DESC LIMIT 10) AS latest JOIN puzzles USING (puzzle_id)
           WHERE status <> 'playing'
               AND start_word IN (:first, :second) AND end_word IN (:first, :second)""",
        user_id=user_id,
        first=first,
        second=second,
    )


def start(
    db: Session,
    puzzle_id: int,
    user_id: int,
    mode: str,
    deadline: int | None = None,
    has_clues: bool = False,
) -> Game:
    game_id = db.value(
        """INSERT INTO games
               (puzzle_id, user_id, mode, is_ranked, is_replayable, deadline, has_clues)
           VALUES (:puzzle_id, :user_id, :mode, :is_ranked, :is_replayable, :deadline, :has_clues)
           RETURNING game_id""",
        puzzle_id=puzzle_id,
        user_id=user_id,
        mode=mode,
        is_ranked=mode_with(mode).is_ranked,
        is_replayable=mode_with(mode).is_replayable,
        deadline=deadline,
        has_clues=has_clues,
    )
    game = load(db, game_id)
    assert game
    return game


def restart(db: Session, game: Game) -> Game:
    """Takes a finished game back to its start."""
    db.run("DELETE FROM moves WHERE game_id = :game_id", game_id=game.id)
    db.run("UPDATE games SET status = 'playing' WHERE game_id = :game_id", game_id=game.id)
    return replace(
        _next_version(db, game, Status.PLAYING, (RungHistory(),)), ladder=game.ladder[:1]
    )


def set_voided(db: Session, daily: Daily, user_id: int, is_voided: bool) -> None:
    changed = db.column(
        """UPDATE games SET is_voided = :is_voided
           WHERE puzzle_id = :puzzle_id AND user_id = :user_id AND is_ranked
           RETURNING game_id""",
        puzzle_id=daily.puzzle_id,
        user_id=user_id,
        is_voided=is_voided,
    )
    for game_id in changed:
        db.notify(GAME_CHANGED, game_id, is_frequent=True)


def was_erased(db: Session, puzzle_id: int, user_id: int) -> bool:
    return bool(
        db.row(
            "SELECT 1 FROM played_marks WHERE puzzle_id = :puzzle_id AND user_id = :user_id",
            puzzle_id=puzzle_id,
            user_id=user_id,
        )
    )


def mark_opened(db: Session, game: Game, server_id: int | None, now: int) -> None:
    """Records that the player opened the game, and in which server, if any."""
    db.run(
        """UPDATE games SET opened_at = :now, opened_in = :server_id,
               opened_order = 1 + (SELECT MAX(opened_order) FROM games WHERE user_id = :user_id)
           WHERE game_id = :game_id""",
        game_id=game.id,
        user_id=game.user_id,
        server_id=server_id or NO_SERVER,
        now=now,
    )
    db.notify(PUZZLE_PLAYED, game.puzzle_id, is_frequent=True)


def playable_in(db: Session, user_id: int, server_id: int | None, now: int) -> list[Game]:
    """The games that the user can still play, the last used first.

    They are those that were opened in this place, and in a server also its own puzzles, which may
    have been opened in a DM. If the last used has only just closed, that alone is returned, since a
    command was probably on its way to it.
    """
    rows = db.rows(
        f"""{_SELECT} WHERE game_id IN (
                SELECT game_id FROM games WHERE user_id = :user_id AND opened_order > 0
                ORDER BY opened_order DESC LIMIT {_GAMES_SEARCHED})
            AND status = 'playing' AND :server_id IN (opened_in, drawn_for)
            AND COALESCE(deadline, CASE WHEN is_ranked THEN ends_at + {GRACE} END, :now)
                > :now - {_SECONDS_LATE}
            ORDER BY opened_order DESC LIMIT {_GAMES_OFFERED}""",
        user_id=user_id,
        server_id=server_id or NO_SERVER,
        now=now,
    )
    found = [*map(_game_from, rows)]
    if found and not found[0].is_playable(now):
        return found[:1]
    return [game for game in found if game.is_playable(now)]


def advance(db: Session, game: Game, ladder: Ladder, status: Status) -> Game:
    trail = game.trail and trails.after_climb(game.trail, game.ladder, ladder)
    game = _next_version(db, game, status, trail)
    if len(ladder) < len(game.ladder):
        sql = "DELETE FROM moves WHERE game_id = :game_id AND step >= :rungs"
        db.run(sql, game_id=game.id, rungs=len(ladder))
    if changed := {*enumerate(ladder)} - {*enumerate(game.ladder)}:
        db.run_each(
            """INSERT INTO moves (game_id, step, word) VALUES (:game_id, :step, :word)
               ON CONFLICT (game_id, step) DO UPDATE SET word = :word""",
            [{"game_id": game.id, "step": step, "word": word} for step, word in sorted(changed)],
        )
    return replace(game, ladder=ladder)


def take_hint(db: Session, game: Game, hint: Hint) -> Game:
    game = _next_version(db, game, Status.PLAYING, game.trail and trails.after_hint(game.trail))
    db.run(
        """INSERT INTO hints (game_id, word, next_word, stage)
           VALUES (:game_id, :word, :next_word, :stage)
           ON CONFLICT (game_id, word) DO UPDATE SET stage = :stage""",
        game_id=game.id,
        **asdict(hint),
    )
    others = [other for other in game.hints_taken if other.word != hint.word]
    return replace(game, hints_taken=(*others, hint))


def set_shared(db: Session, game_id: int, is_shared: bool) -> None:
    db.run(
        "UPDATE games SET is_shared = :is_shared WHERE game_id = :game_id",
        game_id=game_id,
        is_shared=is_shared,
    )
    db.notify(GAME_CHANGED, game_id, is_frequent=True)


def _next_version(db: Session, game: Game, status: Status, trail: Trail | None) -> Game:
    version = db.value(
        """UPDATE games SET status = :status, version = version + 1, trail = :trail
           WHERE game_id = :game_id AND version = :version AND status = 'playing'
           RETURNING version""",
        game_id=game.id,
        version=game.version,
        status=status.value,
        trail=trails.pack(trail) if trail else None,
    )
    if version is None:
        raise RuntimeError(f"Game {game.id} is finished, or has changed since it was read")
    db.notify(GAME_CHANGED, game.id, is_frequent=True)
    db.notify(PUZZLE_PLAYED, game.puzzle_id, is_frequent=True)
    return replace(game, status=status, version=version, trail=trail)
