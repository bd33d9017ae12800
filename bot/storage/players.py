"""Players' names and streaks."""

from collections.abc import Sequence, Set
from dataclasses import asdict

from bot.core.game import Player
from bot.core.streaks import Streak
from bot.db.session import Row, Session


def remember(db: Session, player: Player, now: int) -> None:
    db.run(
        """INSERT INTO players (server_id, user_id, name, seen_at)
           VALUES (:server_id, :user_id, :name, :now)
           ON CONFLICT (server_id, user_id) DO UPDATE SET name = :name, seen_at = :now""",
        server_id=player.server_id,
        user_id=player.user_id,
        name=player.name,
        now=now,
    )


def name(db: Session, server_id: int, user_id: int) -> str:
    return str(
        db.value(
            "SELECT name FROM players WHERE server_id = :server_id AND user_id = :user_id",
            server_id=server_id,
            user_id=user_id,
        )
    )


def streak(db: Session, server_id: int, user_id: int) -> Streak:
    row = db.row(
        "SELECT * FROM players WHERE server_id = :server_id AND user_id = :user_id",
        server_id=server_id,
        user_id=user_id,
    )
    return _streak_from(row) if row else Streak()


def save_streak(db: Session, server_id: int, user_id: int, streak: Streak) -> None:
    *_, quit_before, last_quit = 0, 0, *streak.given_up
    db.run(
        """UPDATE players SET streak = :length, best_streak = :best, freezes = :freezes,
               last_solved = :last_solved, last_quit = :last_quit, quit_before = :quit_before
           WHERE server_id = :server_id AND user_id = :user_id""",
        **asdict(streak),
        last_quit=last_quit,
        quit_before=quit_before,
        server_id=server_id,
        user_id=user_id,
    )


class LiveStreaks:
    """The streaks of one server that have not ended, longest first: `Streak.current` in SQL."""

    def __init__(self, server_id: int, oldest_solves: Sequence[int], at_stake: Set[int]) -> None:
        """`oldest_solves` is by freezes in hand. Giving up a puzzle `at_stake` uses one."""
        by_freezes = " ".join(f"WHEN {n} THEN {number:d}" for n, number in enumerate(oldest_solves))
        numbers = ", ".join(f"{number:d}" for number in [-1, *at_stake])
        freezes = f"freezes - (last_quit IN ({numbers})) - (quit_before IN ({numbers}))"
        self._live = f"""server_id = {server_id:d} AND streak > 0
            AND last_solved >= {min(oldest_solves):d}
            AND last_solved >= CASE {freezes} {by_freezes} END"""
        self._from = f"FROM players WHERE {self._live}"

    def size(self, db: Session, above: int = 0) -> int:
        sql = f"SELECT SUM(players) FROM streak_tally WHERE {self._live} AND streak > :above"
        return int(db.value(sql, above=above) or 0)

    def rows(self, db: Session, offset: int, limit: int) -> list[tuple[int, str, int]]:
        sql = f"""SELECT user_id, name, streak {self._from}
                  ORDER BY streak DESC, user_id LIMIT :limit OFFSET :offset"""
        return [tuple(row) for row in db.rows(sql, offset=offset, limit=limit)]

    def row_of(self, db: Session, user_id: int) -> Row | None:
        sql = f"SELECT name, streak AS score {self._from} AND user_id = :user_id"
        return db.row(sql, user_id=user_id)


def _streak_from(row: Row) -> Streak:
    given_up = tuple(filter(None, [row["quit_before"], row["last_quit"]]))
    return Streak(row["streak"], row["best_streak"], row["freezes"], row["last_solved"], given_up)
