"""Results, and the totals that leaderboards are read from."""

from collections import Counter, defaultdict
from itertools import groupby

from bot.core.game import Daily, Game, Ladder, Status
from bot.core.scoring import period_keys, points
from bot.storage.days import day_from
from bot.storage.session import Row, Session

_OVER_PAR = """SELECT steps - par FROM counted_results
               JOIN days USING (server_id, number) JOIN puzzles USING (puzzle_id)
               WHERE server_id = :server_id"""


async def record(db: Session, daily: Daily, game: Game, now: int) -> None:
    """The primary key refuses a second result for the same player and day."""
    who = {"server_id": daily.server_id, "user_id": game.user_id, "points": points(game)}
    await db.run(
        """INSERT INTO results (server_id, user_id, number, steps, hints, points, finished_at)
           VALUES (:server_id, :user_id, :number, :steps, :hints, :points, :now)""",
        **who,
        number=daily.day.number,
        steps=game.steps if game.status is Status.SOLVED else None,
        hints=game.hints,
        now=now,
    )
    await db.run_each(
        """INSERT INTO totals (server_id, period, user_id, points)
           VALUES (:server_id, :period, :user_id, :points)
           ON CONFLICT (server_id, user_id, period)
           DO UPDATE SET points = totals.points + :points""",
        [{**who, "period": key} for key in period_keys(daily.day).values()],
    )


async def set_voided(db: Session, server_id: int, user_id: int, number: int, voided: bool) -> None:
    """Also adds the player's totals up again."""
    who = {"server_id": server_id, "user_id": user_id}
    await db.run(
        """UPDATE results SET is_voided = :voided
           WHERE server_id = :server_id AND user_id = :user_id AND number = :number""",
        **who,
        number=number,
        voided=voided,
    )
    totals: Counter[str] = Counter()
    for row in await db.rows(
        """SELECT * FROM counted_results JOIN days USING (server_id, number)
           WHERE server_id = :server_id AND user_id = :user_id""",
        **who,
    ):
        totals.update(dict.fromkeys(period_keys(day_from(row)).values(), row["points"]))
    await db.run("DELETE FROM totals WHERE server_id = :server_id AND user_id = :user_id", **who)
    await db.run_each(
        """INSERT INTO totals (server_id, period, user_id, points)
           VALUES (:server_id, :period, :user_id, :points)""",
        [{**who, "period": period, "points": points} for period, points in totals.items()],
    )


async def voided_by_number(db: Session, server_id: int, user_id: int) -> dict[int, bool]:
    """All of a player's results."""
    rows = await db.rows(
        "SELECT number, is_voided FROM results WHERE server_id = :server_id AND user_id = :user_id",
        server_id=server_id,
        user_id=user_id,
    )
    return {number: bool(is_voided) for number, is_voided in rows}


async def players_who_missed(db: Session, server_id: int, number: int) -> list[int]:
    """Those who solved a later puzzle, but not this one."""
    return await db.column(
        """SELECT user_id FROM players WHERE server_id = :server_id AND last_solved > :number
           EXCEPT SELECT user_id FROM counted_results
           WHERE server_id = :server_id AND number = :number AND steps IS NOT NULL""",
        server_id=server_id,
        number=number,
    )


async def solved_numbers(db: Session, server_id: int, user_id: int) -> list[int]:
    return await db.column(
        """SELECT number FROM counted_results
           WHERE server_id = :server_id AND user_id = :user_id AND steps IS NOT NULL""",
        server_id=server_id,
        user_id=user_id,
    )


async def given_up_after(db: Session, server_id: int, number: int) -> dict[int, list[int]]:
    """By user, the numbers of the later puzzles that they gave up, or that were voided."""
    given_up = defaultdict(list)
    for row in await db.rows(
        """SELECT user_id, number FROM results
           WHERE server_id = :server_id AND number > :number AND (steps IS NULL OR is_voided)""",
        server_id=server_id,
        number=number,
    ):
        given_up[row["user_id"]].append(row["number"])
    return given_up


class PointsTable:
    """One server's totals for one period, highest first."""

    _WHERE = "WHERE server_id = :server_id AND period = :period"
    _NAMED = f"FROM totals JOIN players USING (server_id, user_id) {_WHERE}"

    def __init__(self, server_id: int, period: str) -> None:
        self._key = {"server_id": server_id, "period": period}

    async def size(self, db: Session, above: int = -1) -> int:
        sql = f"SELECT COUNT(*) FROM totals {self._WHERE} AND points > :above"
        return int(await db.value(sql, **self._key, above=above))

    async def rows(self, db: Session, offset: int, limit: int) -> list[tuple[int, str, int]]:
        sql = f"""SELECT user_id, name, points {self._NAMED}
                  ORDER BY points DESC, user_id LIMIT :limit OFFSET :offset"""
        return [tuple(row) for row in await db.rows(sql, **self._key, offset=offset, limit=limit)]

    async def row_of(self, db: Session, user_id: int) -> Row | None:
        sql = f"SELECT name, points AS score {self._NAMED} AND user_id = :user_id"
        return await db.row(sql, **self._key, user_id=user_id)


async def leaders(db: Session, server_id: int, period: str) -> tuple[list[str], int]:
    """The names of those with the most points, if anyone has any, and those points."""
    rows = await db.rows(
        """SELECT name, points FROM totals JOIN players USING (server_id, user_id)
           WHERE server_id = :server_id AND period = :period AND points > 0 AND points = (
               SELECT MAX(points) FROM totals WHERE server_id = :server_id AND period = :period)
           ORDER BY user_id""",
        server_id=server_id,
        period=period,
    )
    return [row["name"] for row in rows], rows[0]["points"] if rows else 0


async def over_par_on_day(db: Session, server_id: int, number: int) -> list[int | None]:
    """For each result, the steps over par; None if it was given up."""
    return await db.column(f"{_OVER_PAR} AND number = :number", server_id=server_id, number=number)


async def over_par_of_player(db: Session, server_id: int, user_id: int) -> list[int | None]:
    return await db.column(
        f"{_OVER_PAR} AND user_id = :user_id", server_id=server_id, user_id=user_id
    )


async def numbers_anyone_solved(db: Session, server_id: int) -> set[int]:
    return set(
        await db.column(
            """SELECT number FROM days WHERE server_id = :server_id AND EXISTS (
                   SELECT 1 FROM counted_results AS counted WHERE counted.server_id = days.server_id
                       AND counted.number = days.number AND steps IS NOT NULL)""",
            server_id=server_id,
        )
    )


async def ladders_at_par(db: Session, daily: Daily) -> list[tuple[str, Ladder]]:
    """Each with its player's name."""
    rows = await db.rows(
        """SELECT user_id, name, word FROM counted_results JOIN players USING (server_id, user_id)
           JOIN games USING (user_id) JOIN moves USING (game_id)
           WHERE server_id = :server_id AND number = :number AND steps = :par
               AND puzzle_id = :puzzle_id AND mode = 'daily'
           ORDER BY user_id, step""",
        server_id=daily.server_id,
        number=daily.day.number,
        par=daily.puzzle.par,
        puzzle_id=daily.puzzle_id,
    )
    return [
        (name, (daily.puzzle.start, *(move["word"] for move in moves)))
        for (_, name), moves in groupby(rows, key=lambda row: (row["user_id"], row["name"]))
    ]


async def history(db: Session, server_id: int) -> list[Row]:
    return await db.rows(
        """SELECT date, number, user_id, name, steps, par, hints, points
           FROM counted_results JOIN days USING (server_id, number) JOIN puzzles USING (puzzle_id)
           JOIN players USING (server_id, user_id)
           WHERE server_id = :server_id ORDER BY number, points DESC, user_id""",
        server_id=server_id,
    )
