"""Results. Whatever changes one changes the totals too."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.db.session import Row, Session
from bot.features.play.rules.game import Daily, Game, Ladder, Status, points
from bot.features.play.store import games
from bot.features.scores.store import totals
from bot.features.servers.store.bans import BANNED

# A stored result can be under par, through a quiet word. It counts as at par.
_OVER_PAR = """SELECT CASE WHEN steps < par THEN 0 ELSE steps - par END FROM counted_results
               JOIN days USING (server_id, number) JOIN puzzles USING (puzzle_id)
               WHERE server_id = :server_id"""


def record(db: Session, daily: Daily, game: Game, now: int) -> None:
    """Stores a result. The primary key refuses a second one for the same player and day."""
    who = {"server_id": daily.server_id, "user_id": game.user_id, "points": points(game)}
    db.run(
        """INSERT INTO results
               (server_id, user_id, number, steps, hints, points, finished_at, stars)
           VALUES (:server_id, :user_id, :number, :steps, :hints, :points, :now, :stars)""",
        **who,
        number=daily.day.number,
        steps=game.steps if game.status is Status.SOLVED else None,
        hints=game.hints,
        now=now,
        stars=int(game.is_clean),
    )
    totals.add(db, daily.server_id, game.user_id, daily.day, points(game), int(game.is_clean))


def set_voided(db: Session, dailies: Sequence[Daily], user_id: int, is_voided: bool) -> None:
    """The dailies must be one server's."""
    for daily in dailies:
        db.run(
            """UPDATE results SET is_voided = :is_voided
               WHERE server_id = :server_id AND user_id = :user_id AND number = :number""",
            server_id=daily.server_id,
            user_id=user_id,
            number=daily.day.number,
            is_voided=is_voided,
        )
        games.set_voided(db, daily, user_id, is_voided)
    totals.recount(db, dailies[0].server_id, user_id)


def voided_by_number(db: Session, server_id: int, user_id: int) -> dict[int, bool]:
    """Maps the puzzle number of each of a player's results to whether it is voided."""
    rows = db.rows(
        "SELECT number, is_voided FROM results WHERE server_id = :server_id AND user_id = :user_id",
        server_id=server_id,
        user_id=user_id,
    )
    return {number: bool(is_voided) for number, is_voided in rows}


def players_after(db: Session, server_id: int, number: int, user_id: int) -> list[Row]:
    """The next few players by ID, and whether each missed that puzzle but solved one since."""
    return db.rows(
        """SELECT user_id, last_solved > :number AND NOT EXISTS (
               SELECT 1 FROM counted_results AS counted
               WHERE counted.server_id = players.server_id AND counted.user_id = players.user_id
                   AND number = :number AND steps IS NOT NULL) AS missed
           FROM players WHERE server_id = :server_id AND user_id > :user_id
           ORDER BY user_id LIMIT 10""",
        server_id=server_id,
        number=number,
        user_id=user_id,
    )


def solved_and_unsolved(db: Session, server_id: int, user_id: int) -> tuple[list[int], list[int]]:
    """The numbers of the puzzles that a player solved, and of those given up or voided."""
    rows = db.rows(
        """SELECT number, steps IS NOT NULL AND NOT is_voided FROM results
           WHERE server_id = :server_id AND user_id = :user_id""",
        server_id=server_id,
        user_id=user_id,
    )
    solved = [number for number, is_solved in rows if is_solved]
    unsolved = [number for number, is_solved in rows if not is_solved]
    return solved, unsolved


def over_par_on_day(db: Session, server_id: int, number: int) -> list[int | None]:
    """For each result, the steps over par; None if it was given up."""
    sql = f"{_OVER_PAR} AND number = :number AND user_id NOT IN {BANNED}"
    return db.column(sql, server_id=server_id, number=number)


def over_par_of_player(db: Session, server_id: int, user_id: int) -> list[int | None]:
    return db.column(f"{_OVER_PAR} AND user_id = :user_id", server_id=server_id, user_id=user_id)


def stars_of(db: Session, server_id: int, user_id: int) -> int:
    sql = "SELECT SUM(stars) FROM counted_results WHERE server_id = :id AND user_id = :user_id"
    return int(db.value(sql, id=server_id, user_id=user_id) or 0)


def numbers_anyone_solved(db: Session, server_id: int) -> set[int]:
    return set(
        db.column(
            f"""SELECT number FROM days WHERE server_id = :server_id AND EXISTS (
                   SELECT 1 FROM counted_results AS counted WHERE counted.server_id = days.server_id
                       AND counted.number = days.number AND steps IS NOT NULL
                       AND user_id NOT IN {BANNED})""",
            server_id=server_id,
        )
    )


def ladders_at_par(db: Session, daily: Daily) -> list[tuple[str, Ladder]]:
    """Returns the player's name and the ladder of each result at par."""
    rows = db.rows(
        f"""SELECT user_id, name, word FROM counted_results JOIN players USING (server_id, user_id)
           JOIN games USING (user_id) JOIN moves USING (game_id)
           WHERE server_id = :server_id AND number = :number AND steps = :par
               AND puzzle_id = :puzzle_id AND mode = 'daily' AND user_id NOT IN {BANNED}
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


def first_day_within(db: Session, server_id: int, last: int, most: int) -> int:
    """The earliest day from which there are at most `most` results up to `last`, or else `last`."""
    overflowing = db.value(
        """SELECT number FROM results WHERE server_id = :server_id AND number <= :last
           ORDER BY number DESC LIMIT 1 OFFSET :most""",
        server_id=server_id,
        last=last,
        most=most,
    )
    return min(int(overflowing or 0) + 1, last)


def history(db: Session, server_id: int, first: int, last: int) -> Iterator[Row]:
    return db.stream(
        f"""SELECT date, number, user_id, name, steps, par, hints, points,
               CAST(user_id IN {BANNED} AS INTEGER) AS banned
           FROM counted_results JOIN days USING (server_id, number) JOIN puzzles USING (puzzle_id)
           JOIN players USING (server_id, user_id)
           WHERE server_id = :server_id AND number BETWEEN :first AND :last
           ORDER BY number, points DESC, user_id""",
        server_id=server_id,
        first=first,
        last=last,
    )
