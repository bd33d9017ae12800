"""Puzzles, and the words that each accepts."""

from bot.db.session import Row, Session
from bot.engine.puzzles.difficulty import Difficulty
from bot.engine.puzzles.fairness import Pair
from bot.engine.puzzles.pool import Puzzle
from bot.engine.snapshot import DIGEST_SEPARATOR, Snapshot

_RECENT_GAMES = """(SELECT puzzle_id, has_clues, opened_order FROM games WHERE user_id = :user_id
                    ORDER BY opened_order DESC LIMIT 1000) AS recent"""


def puzzle_from(row: Row) -> Puzzle:
    difficulty = Difficulty(row["difficulty"]) if row["difficulty"] else None
    return Puzzle(tuple(row["ladder"].split()), difficulty, row["word_language"])


def word_set_from(row: Row) -> str:
    """The digest of the words that a puzzle accepts: those of its list, and any rulings."""
    return DIGEST_SEPARATOR.join(filter(None, [row["word_set"], row["rulings"]]))


def store_puzzle(db: Session, puzzle: Puzzle, words: Snapshot, server_id: int | None) -> int:
    listed, *rulings = lines = words.lines
    db.run_each(
        "INSERT INTO word_sets (digest, words) VALUES (:digest, :text) ON CONFLICT DO NOTHING",
        [line._asdict() for line in lines],
    )
    return int(
        db.value(
            """INSERT INTO puzzles
                   (drawn_for, start_word, end_word, par, ladder, word_set, rulings, difficulty,
                    word_language)
               VALUES (:server_id, :start, :end, :par, :ladder, :word_set, :rulings, :difficulty,
                       :language)
               RETURNING puzzle_id""",
            server_id=server_id,
            start=puzzle.start,
            end=puzzle.end,
            par=puzzle.par,
            ladder=" ".join(puzzle.ladder),
            word_set=listed.digest,
            rulings=rulings[0].digest if rulings else None,
            difficulty=puzzle.difficulty,
            language=puzzle.language,
        )
    )


def word_set(db: Session, digest: str) -> str:
    sql = "SELECT words FROM word_sets WHERE digest = :digest"
    return "\n".join(str(db.value(sql, digest=each)) for each in digest.split(DIGEST_SEPARATOR))


def seen_by(db: Session, user_id: int) -> list[Pair]:
    """The ends of the puzzles that someone has opened lately."""
    rows = db.rows(
        f"SELECT start_word, end_word FROM {_RECENT_GAMES} JOIN puzzles USING (puzzle_id)",
        user_id=user_id,
    )
    return [(min(row), max(row)) for row in rows]


def words_clued_for(db: Session, user_id: int, games: int) -> frozenset[str]:
    """The words of the last clued ladders that someone opened."""
    rows = db.rows(
        f"""SELECT ladder FROM {_RECENT_GAMES} JOIN puzzles USING (puzzle_id)
            WHERE has_clues ORDER BY opened_order DESC LIMIT :games""",
        user_id=user_id,
        games=games,
    )
    return frozenset(word for row in rows for word in row["ladder"].split())
