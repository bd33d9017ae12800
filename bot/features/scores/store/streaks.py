"""Streaks, which are kept in each player's row."""

from collections.abc import Sequence, Set
from dataclasses import asdict

from bot.db.session import Row, Session
from bot.features.scores.rules.streaks import Streak


def load(db: Session, server_id: int, user_id: int) -> Streak:
    row = db.row(
        "SELECT * FROM players WHERE server_id = :server_id AND user_id = :user_id",
        server_id=server_id,
        user_id=user_id,
    )
    if row is None:
        return Streak()
    given_up = tuple(number for number in (row["quit_before"], row["last_quit"]) if number)
    return Streak(row["streak"], row["best_streak"], row["freezes"], row["last_solved"], given_up)


def save(db: Session, server_id: int, user_id: int, streak: Streak) -> None:
    given_up = streak.given_up
    db.run(
        """UPDATE players SET streak = :length, best_streak = :best, freezes = :freezes,
               last_solved = :last_solved, last_quit = :last_quit, quit_before = :quit_before
           WHERE server_id = :server_id AND user_id = :user_id""",
        **asdict(streak),
        last_quit=given_up[-1] if given_up else 0,
        quit_before=given_up[-2] if len(given_up) > 1 else 0,
        server_id=server_id,
        user_id=user_id,
    )


class LiveStreaks:
    """The streaks of one server that have not ended, longest first: `Streak.current` in SQL."""

    def __init__(self, server_id: int, oldest_solves: Sequence[int], at_stake: Set[int]) -> None:
        """`oldest_solves[n]` applies with n freezes. Giving up a puzzle `at_stake` uses one."""
        by_freezes = " ".join(f"WHEN {n} THEN {number:d}" for n, number in enumerate(oldest_solves))
        numbers = ", ".join(f"{number:d}" for number in [-1, *at_stake])
        freezes = f"""freezes - CAST(last_quit IN ({numbers}) AS INTEGER)
                              - CAST(quit_before IN ({numbers}) AS INTEGER)"""
        self._live = f"""server_id = {server_id:d} AND streak > 0
            AND last_solved >= {min(oldest_solves):d}
            AND last_solved >= CASE {freezes} {by_freezes} END"""
        self._bans = f"(SELECT user_id FROM bans WHERE server_id = {server_id:d})"
        self._from = f"FROM players WHERE {self._live} AND user_id NOT IN {self._bans}"

    def size(self, db: Session, above: int = 0) -> int:
        longer = f"WHERE {self._live} AND streak > :above"
        tallied = db.value(f"SELECT SUM(players) FROM streak_tally {longer}", above=above)
        # A subquery makes it begin from the few bans, and not from the many players.
        banned = db.value(
            f"""SELECT COUNT(*) FROM {self._bans} AS banned WHERE EXISTS (
                    SELECT 1 FROM players {longer} AND players.user_id = banned.user_id)""",
            above=above,
        )
        return int((tallied or 0) - banned)

    def at_least(self, db: Session, length: int) -> list[int]:
        """The IDs of the players whose streaks are that long."""
        return db.column(f"SELECT user_id {self._from} AND streak >= :length", length=length)

    def rows(self, db: Session, offset: int, limit: int) -> list[tuple[int, str, int, int]]:
        sql = f"""SELECT user_id, name, streak, 0 {self._from}
                  ORDER BY streak DESC, user_id LIMIT :limit OFFSET :offset"""
        return [tuple(row) for row in db.rows(sql, offset=offset, limit=limit)]

    def row_of(self, db: Session, user_id: int) -> Row | None:
        sql = f"SELECT name, streak AS score, 0 AS stars {self._from} AND user_id = :user_id"
        return db.row(sql, user_id=user_id)
