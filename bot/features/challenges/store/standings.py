"""A challenge's standings, which take as long to read with any number of finishers."""

from collections import Counter

from bot.db.session import Session
from bot.features.challenges.rules import ROWS_SHOWN, Challenge, Entry, rank_of
from bot.features.play.rules.game import Game, Status, points

_RANKED = """
    SELECT entries.*, name FROM challenge_entries AS entries CROSS JOIN players
    WHERE challenge_id = :id AND server_id = :server_id AND players.user_id = entries.user_id
        AND NOT EXISTS (
            SELECT 1 FROM bans WHERE bans.server_id = :server_id AND bans.user_id = entries.user_id)
"""


def add(db: Session, challenge_id: int, game: Game) -> None:
    db.run(
        """INSERT INTO challenge_entries
               (challenge_id, user_id, game_id, steps, hints, points, has_star)
           VALUES (:id, :user_id, :game_id, :steps, :hints, :points, :has_star)""",
        id=challenge_id,
        user_id=game.user_id,
        game_id=game.id,
        steps=game.steps if game.status is Status.SOLVED else None,
        hints=game.hints,
        points=points(game),
        has_star=game.has_star,
    )
    _count(db, challenge_id, points(game), 1)


def remove(db: Session, challenge_id: int, user_id: int) -> None:
    sql = """DELETE FROM challenge_entries WHERE challenge_id = :id AND user_id = :user_id
             RETURNING points"""
    for score in db.column(sql, id=challenge_id, user_id=user_id):
        _count(db, challenge_id, score, -1)


def shown_to(db: Session, challenge: Challenge, user_id: int | None) -> tuple[list[Entry], int]:
    """Returns the first few entries and the user's own, and how many there are in all."""
    key = {"id": challenge.id, "server_id": challenge.server_id}
    best_first = "ORDER BY points DESC, has_star DESC, game_id LIMIT :most"
    rows = db.rows(f"{_RANKED} {best_first}", **key, most=ROWS_SHOWN)
    if user_id and all(row["user_id"] != user_id for row in rows):
        rows += db.rows(f"{_RANKED} AND entries.user_id = :user_id", **key, user_id=user_id)
    tally = _tally(db, challenge)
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
    return entries, tally.total()


def _tally(db: Session, challenge: Challenge) -> Counter[int]:
    """How many players have each score, leaving out those who are banned."""
    sql = "SELECT points, players FROM challenge_tallies WHERE challenge_id = :id"
    tally = Counter({row["points"]: row["players"] for row in db.rows(sql, id=challenge.id)})
    scores_of_banned = db.column(
        """SELECT points FROM bans CROSS JOIN challenge_entries AS entries
           WHERE server_id = :server_id AND challenge_id = :id
               AND entries.user_id = bans.user_id""",
        id=challenge.id,
        server_id=challenge.server_id,
    )
    return tally - Counter(scores_of_banned)


def _count(db: Session, challenge_id: int, score: int, change: int) -> None:
    db.run(
        """INSERT INTO challenge_tallies (challenge_id, points, players)
           VALUES (:id, :points, :change) ON CONFLICT (challenge_id, points)
           DO UPDATE SET players = challenge_tallies.players + :change""",
        id=challenge_id,
        points=score,
        change=change,
    )
