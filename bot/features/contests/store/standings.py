"""A contest's standings, which take as long to read with any number of finishers."""

from collections import Counter
from collections.abc import Iterator

from bot.db.session import Session
from bot.features.contests.rules import ROWS_SHOWN, Contest, Entry, Standings, rank_of
from bot.features.play.rules.game import Game, Status

_RANKED = """
    SELECT entries.*, name FROM contest_entries AS entries CROSS JOIN players
    WHERE puzzle_id = :id AND server_id = :server_id AND players.user_id = entries.user_id
        AND NOT EXISTS (
            SELECT 1 FROM bans WHERE bans.server_id = :server_id AND bans.user_id = entries.user_id)
"""


def add(db: Session, game: Game, points: int) -> None:
    db.run(
        """INSERT INTO contest_entries
               (puzzle_id, user_id, game_id, steps, hints, points, has_star)
           VALUES (:id, :user_id, :game_id, :steps, :hints, :points, :has_star)""",
        id=game.puzzle_id,
        user_id=game.user_id,
        game_id=game.id,
        steps=game.steps if game.status is Status.SOLVED else None,
        hints=game.hints,
        points=points,
        has_star=game.has_star,
    )
    _count(db, game.puzzle_id, points, 1)


def remove(db: Session, puzzle_id: int, user_id: int) -> None:
    sql = """DELETE FROM contest_entries WHERE puzzle_id = :id AND user_id = :user_id
             RETURNING points"""
    for score in db.column(sql, id=puzzle_id, user_id=user_id):
        _count(db, puzzle_id, score, -1)


def remove_all(db: Session, puzzle_id: int) -> Iterator[None]:
    for table in ("contest_entries", "contest_tallies"):
        while db.delete_some(table, "puzzle_id = :id", id=puzzle_id):
            yield


def shown_to(db: Session, contest: Contest, user_id: int | None) -> Standings:
    key = {"id": contest.puzzle_id, "server_id": contest.server_id}
    best_first = "ORDER BY points DESC, has_star DESC, game_id LIMIT :most"
    rows = db.rows(f"{_RANKED} {best_first}", **key, most=ROWS_SHOWN)
    if user_id and all(row["user_id"] != user_id for row in rows):
        rows += db.rows(f"{_RANKED} AND entries.user_id = :user_id", **key, user_id=user_id)
    tally = _tally(db, contest)
    entries = [
        Entry(
            rank=rank_of(row["points"], tally),
            user_id=row["user_id"],
            name=row["name"],
            steps=row["steps"],
            hints=row["hints"],
            has_star=bool(row["has_star"]),
        )
        for row in rows
    ]
    return Standings(entries, tally.total())


def _tally(db: Session, contest: Contest) -> Counter[int]:
    """How many players have each score, leaving out those who are banned."""
    sql = "SELECT points, players FROM contest_tallies WHERE puzzle_id = :id"
    tally = Counter({row["points"]: row["players"] for row in db.rows(sql, id=contest.puzzle_id)})
    scores_of_banned = db.column(
        """SELECT points FROM bans CROSS JOIN contest_entries AS entries
           WHERE server_id = :server_id AND puzzle_id = :id
               AND entries.user_id = bans.user_id""",
        id=contest.puzzle_id,
        server_id=contest.server_id,
    )
    return tally - Counter(scores_of_banned)


def _count(db: Session, puzzle_id: int, score: int, change: int) -> None:
    db.run(
        """INSERT INTO contest_tallies (puzzle_id, points, players)
           VALUES (:id, :points, :change) ON CONFLICT (puzzle_id, points)
           DO UPDATE SET players = contest_tallies.players + :change""",
        id=puzzle_id,
        points=score,
        change=change,
    )
