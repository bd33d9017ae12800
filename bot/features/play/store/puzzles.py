"""Puzzles, and the words that each accepts."""

from bot.db.session import Row, Session
from bot.engine.puzzles.difficulty import Difficulty
from bot.engine.puzzles.fairness import Pair
from bot.engine.puzzles.pool import Puzzle
from bot.engine.snapshot import Snapshot


def puzzle_from(row: Row) -> Puzzle:
    difficulty = Difficulty(row["difficulty"]) if row["difficulty"] else None
    return Puzzle(tuple(row["ladder"].split()), difficulty, row["word_language"])


def store_puzzle(db: Session, puzzle: Puzzle, words: Snapshot, server_id: int | None) -> int:
    db.run(
        "INSERT INTO word_sets (digest, words) VALUES (:digest, :text) ON CONFLICT DO NOTHING",
        **words._asdict(),
    )
    return int(
        db.value(
            """INSERT INTO puzzles
                   (drawn_for, start_word, end_word, par, ladder, word_set, difficulty,
                    word_language)
               VALUES (:server_id, :start, :end, :par, :ladder, :word_set, :difficulty, :language)
               RETURNING puzzle_id""",
            server_id=server_id,
            start=puzzle.start,
            end=puzzle.end,
            par=puzzle.par,
            ladder=" ".join(puzzle.ladder),
            word_set=words.digest,
            difficulty=puzzle.difficulty,
            language=puzzle.language,
        )
    )


def word_set(db: Session, digest: str) -> str:
    return str(db.value("SELECT words FROM word_sets WHERE digest = :digest", digest=digest))


def seen_by(db: Session, user_id: int) -> list[Pair]:
    rows = db.rows(
        """SELECT start_word, end_word FROM games JOIN puzzles USING (puzzle_id)
           WHERE user_id = :user_id""",
        user_id=user_id,
    )
    return [(min(row), max(row)) for row in rows]


def words_clued_for(db: Session, user_id: int, games: int) -> frozenset[str]:
    """The words of the last clued ladders that someone opened."""
    rows = db.rows(
        """SELECT ladder FROM games JOIN puzzles USING (puzzle_id)
           WHERE user_id = :user_id AND has_clues ORDER BY opened_order DESC LIMIT :games""",
        user_id=user_id,
        games=games,
    )
    return frozenset(word for row in rows for word in row["ladder"].split())
