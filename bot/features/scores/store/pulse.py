"""The figures of a server's pulse. They leave out voided results and banned members."""

from collections import Counter
from collections.abc import Iterator
from datetime import date

from bot.db.session import Row, Session
from bot.features.scores.rules.pulse import DAYS_SHOWN, Activity, Pulse, Turnout
from bot.features.servers.rules.calendar import Day
from bot.features.servers.store.bans import BANNED
from bot.runtime.clock import DAY, HOUR

_SHOWN = "days.server_id = :server_id AND days.number BETWEEN :first AND :last"
_OF_DAY = "results.server_id = days.server_id AND results.number = days.number"
_OWN_RESULTS = "counted_results AS own WHERE own.server_id = :server_id AND own.user_id"


def count(db: Session, server_id: int, activity: Activity, now: int) -> None:
    db.run(
        """INSERT INTO activity_counts VALUES (:server_id, :kind, :hour_at, 1)
           ON CONFLICT (server_id, kind, hour_at)
           DO UPDATE SET times = activity_counts.times + 1""",
        server_id=server_id,
        kind=activity.value,
        hour_at=now - now % HOUR,
    )


def delete_expired(db: Session, now: int) -> Iterator[None]:
    while db.delete_some("activity_counts", "hour_at <= :at", at=now - DAYS_SHOWN * DAY):
        yield


def read(db: Session, server_id: int, today: Day | None, now: int) -> Pulse:
    """This is a long read, since it counts up to 30 games for each player."""
    races = _times(db, server_id, Activity.RACE, now)
    relay_turns = _times(db, server_id, Activity.RELAY_TURN, now)
    if today is None:
        return Pulse(races, relay_turns)

    first = today.number - DAYS_SHOWN + 1
    shown = {"server_id": server_id, "first": first, "last": today.number}
    new: Counter[int] = Counter()
    came_back = returning = 0
    for began, latest, players in _players_by_first_and_latest(db, shown):
        if began < first:
            returning += players
        else:
            new[began] += players
            came_back += players if latest > began else 0
    return Pulse(races, relay_turns, tuple(_turnouts(db, shown, new)), came_back, returning)


def _times(db: Session, server_id: int, activity: Activity, now: int) -> int:
    sql = """SELECT SUM(times) FROM activity_counts
             WHERE server_id = :server_id AND kind = :kind AND hour_at > :since"""
    since = now - DAYS_SHOWN * DAY
    return int(db.value(sql, server_id=server_id, kind=activity.value, since=since) or 0)


def _players_by_first_and_latest(db: Session, shown: dict[str, int]) -> list[Row]:
    """Groups those who played on the days shown, by the numbers of their first and latest days."""
    return db.rows(
        f"""WITH spans AS MATERIALIZED (
                SELECT (SELECT MIN(number) FROM {_OWN_RESULTS} = players.user_id) AS began,
                    (SELECT MAX(number) FROM {_OWN_RESULTS} = players.user_id) AS latest
                FROM players
                WHERE server_id = :server_id AND user_id NOT IN {BANNED}
                    AND seen_at >= (SELECT MIN(starts_at) FROM days WHERE {_SHOWN}))
            SELECT began, latest, COUNT(*) FROM spans WHERE latest >= :first
            GROUP BY began, latest""",
        **shown,
    )


def _turnouts(db: Session, shown: dict[str, int], new: Counter[int]) -> Iterator[Turnout]:
    """Counts all the games from indexes alone, and then takes away the few that do not count."""
    left_out = Counter(
        (number, status)
        for number, status, _game_id in db.stream(
            f"""SELECT number, status, game_id FROM days JOIN games USING (puzzle_id)
                WHERE {_SHOWN} AND is_voided
                UNION SELECT number, status, game_id FROM days JOIN games USING (puzzle_id)
                WHERE {_SHOWN} AND user_id IN {BANNED} AND is_ranked""",
            **shown,
        )
    )
    rows = db.rows(
        f"""SELECT number, date,
                (SELECT COUNT(*) FROM games
                 WHERE games.puzzle_id = days.puzzle_id AND mode = 'daily') AS opened,
                (SELECT COUNT(*) FROM results WHERE {_OF_DAY} AND points > 0) AS solved,
                (SELECT COUNT(*) FROM results WHERE {_OF_DAY} AND points = 0) AS given_up
            FROM days WHERE {_SHOWN} ORDER BY number""",
        **shown,
    )
    for number, day, opened, solved, given_up in rows:
        opened -= sum(left_out[number, status] for status in ("playing", "solved", "gave up"))
        solved -= left_out[number, "solved"]
        given_up -= left_out[number, "gave up"]
        yield Turnout(date.fromisoformat(day), opened, solved + given_up, solved, new[number])
