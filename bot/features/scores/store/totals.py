"""The sums of results, which leaderboards are read from. A banned player has none."""

from bot.db.session import Row, Session
from bot.features.scores.rules.leaderboards import day_key, period_keys
from bot.features.servers.rules.calendar import Day
from bot.features.servers.store.bans import BANNED, is_banned
from bot.features.servers.store.days import day_from

_ADD = """INSERT INTO totals (server_id, period, user_id, points, stars)
          VALUES (:server_id, :period, :user_id, :points, :stars)
          ON CONFLICT (server_id, user_id, period)
          DO UPDATE SET points = totals.points + :points, stars = totals.stars + :stars"""


def add(db: Session, server_id: int, user_id: int, day: Day, points: int, stars: int) -> None:
    if is_banned(db, server_id, user_id):
        return
    result = {"server_id": server_id, "user_id": user_id, "points": points, "stars": stars}
    db.run_each(_ADD, [{**result, "period": key} for key in period_keys(day).values()])


def recount(db: Session, server_id: int, user_id: int) -> None:
    who = {"server_id": server_id, "user_id": user_id}
    db.run("DELETE FROM totals WHERE server_id = :server_id AND user_id = :user_id", **who)
    if is_banned(db, server_id, user_id):
        return
    counted = db.rows(
        """SELECT * FROM counted_results JOIN days USING (server_id, number)
           WHERE server_id = :server_id AND user_id = :user_id""",
        **who,
    )
    db.run_each(
        _ADD,
        [
            {**who, "period": key, "points": row["points"], "stars": row["stars"]}
            for row in counted
            for key in period_keys(day_from(row)).values()
        ],
    )


class PointsTable:
    """One server's totals for one period, highest first. Stars break ties."""

    _WHERE = "WHERE server_id = :server_id AND period = :period"
    _NAMED = f"FROM totals JOIN players USING (server_id, user_id) {_WHERE}"

    def __init__(self, server_id: int, period: str) -> None:
        self._key = {"server_id": server_id, "period": period}

    def size(self, db: Session, above: int = -1) -> int:
        sql = f"SELECT SUM(players) FROM points_tally {self._WHERE} AND points > :above"
        return int(db.value(sql, **self._key, above=above) or 0)

    def rows(self, db: Session, offset: int, limit: int) -> list[tuple[int, str, int, int]]:
        sql = f"""SELECT user_id, name, points, stars {self._NAMED}
                  ORDER BY points DESC, stars DESC, user_id LIMIT :limit OFFSET :offset"""
        return [tuple(row) for row in db.rows(sql, **self._key, offset=offset, limit=limit)]

    def row_of(self, db: Session, user_id: int) -> Row | None:
        sql = f"SELECT name, points AS score, stars {self._NAMED} AND user_id = :user_id"
        return db.row(sql, **self._key, user_id=user_id)


class DayTable(PointsTable):
    """One day's results. Those with the same points are in the order in which they finished."""

    def __init__(self, server_id: int, day: Day) -> None:
        super().__init__(server_id, day_key(day.date))
        self._day = {"server_id": server_id, "number": day.number}

    def rows(self, db: Session, offset: int, limit: int) -> list[tuple[int, str, int, int]]:
        sql = f"""SELECT user_id, name, points, stars
                  FROM counted_results JOIN players USING (server_id, user_id)
                  WHERE server_id = :server_id AND number = :number AND user_id NOT IN {BANNED}
                  ORDER BY points DESC, finished_at, user_id LIMIT :limit OFFSET :offset"""
        return [tuple(row) for row in db.rows(sql, **self._day, offset=offset, limit=limit)]

    def tally(self, db: Session) -> dict[int, int]:
        """How many players have each score, highest first."""
        sql = f"SELECT points, players FROM points_tally {self._WHERE} ORDER BY points DESC"
        return {row["points"]: row["players"] for row in db.rows(sql, **self._key)}

    def leaders(self, db: Session) -> tuple[list[str], int]:
        """The names of those with the most points, if anyone has any, and those points."""
        tally = self.tally(db)
        if not (most := max(tally, default=0)):
            return [], 0
        return [name for _user_id, name, _points, _stars in self.rows(db, 0, tally[most])], most


_LEADERS = """FROM totals JOIN players USING (server_id, user_id)
    WHERE server_id = :server_id AND period = :period AND points > 0 AND points = (
        SELECT MAX(points) FROM totals WHERE server_id = :server_id AND period = :period)
    ORDER BY user_id"""


def leaders(db: Session, server_id: int, period: str) -> tuple[list[str], int]:
    """The names of those with the most points, if anyone has any, and those points."""
    rows = db.rows(f"SELECT name, points {_LEADERS}", server_id=server_id, period=period)
    return [row["name"] for row in rows], rows[0]["points"] if rows else 0


def leader_ids(db: Session, server_id: int, period: str) -> list[int]:
    return db.column(f"SELECT user_id {_LEADERS}", server_id=server_id, period=period)
