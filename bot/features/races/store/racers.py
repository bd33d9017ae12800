"""Who is in a race, what they have scored, and their lasting record."""

from collections.abc import Collection

from bot.db.session import Session
from bot.features.play.rules.game import Status
from bot.features.races.rules import Race, Racer, RaceRecord

RACER_JOINED = "racer joined"  # This topic carries a user's ID.

_OWN = "race_id = :id AND user_id = :user_id"


def of(db: Session, race: Race) -> list[Racer]:
    rows = db.rows(
        """SELECT racers.user_id, name, has_left, has_moved, points, seconds_left, round_points,
               round_place, game_id, status,
               (SELECT COUNT(*) FROM moves WHERE moves.game_id = games.game_id) AS steps,
               EXISTS (SELECT 1 FROM bans WHERE bans.server_id = :server_id
                       AND bans.user_id = racers.user_id) AS is_banned
           FROM racers
               JOIN players ON server_id = :server_id AND players.user_id = racers.user_id
               LEFT JOIN games ON puzzle_id = :puzzle_id AND games.user_id = racers.user_id
           WHERE race_id = :id ORDER BY number""",
        id=race.id,
        server_id=race.server_id,
        puzzle_id=race.puzzle_id,
    )
    return [
        Racer(
            **{
                **row,
                **{flag: bool(row[flag]) for flag in ("has_left", "has_moved", "is_banned")},
                "status": Status(row["status"]) if row["status"] else None,
            }
        )
        for row in rows
    ]


def add(db: Session, race_id: int, user_id: int) -> None:
    """Someone who comes back keeps their points."""
    db.run(
        """INSERT INTO racers (race_id, user_id, number)
           SELECT :id, :user_id, 1 + COALESCE(MAX(number), 0) FROM racers WHERE race_id = :id
           ON CONFLICT (race_id, user_id) DO UPDATE SET has_left = FALSE""",
        id=race_id,
        user_id=user_id,
    )
    db.notify(RACER_JOINED, user_id, is_frequent=True)


def game_versions(db: Session, race: Race) -> dict[int, int]:
    """The version of each racer's game in the latest round, by their ID."""
    rows = db.rows("SELECT user_id, version FROM games WHERE puzzle_id = :id", id=race.puzzle_id)
    return {row["user_id"]: row["version"] for row in rows}


def mark_left(db: Session, race_id: int, user_id: int) -> None:
    db.run(f"UPDATE racers SET has_left = TRUE WHERE {_OWN}", id=race_id, user_id=user_id)


def remove(db: Session, race_id: int, user_id: int) -> None:
    db.run(f"DELETE FROM racers WHERE {_OWN}", id=race_id, user_id=user_id)


def mark_moved(db: Session, race_id: int, user_id: int) -> None:
    sql = f"UPDATE racers SET has_moved = TRUE WHERE {_OWN} AND NOT has_moved"
    db.run(sql, id=race_id, user_id=user_id)


def add_solve(
    db: Session, race_id: int, user_id: int, place: int | None, points: int, seconds_left: int
) -> None:
    db.run(
        f"""UPDATE racers SET round_place = :place, round_points = :points,
                points = points + :points, seconds_left = seconds_left + :seconds_left
            WHERE {_OWN}""",
        id=race_id,
        user_id=user_id,
        place=place,
        points=points,
        seconds_left=seconds_left,
    )


def clear_round(db: Session, race_id: int) -> None:
    db.run("UPDATE racers SET round_place = NULL, round_points = 0 WHERE race_id = :id", id=race_id)


def add_to_records(
    db: Session, server_id: int, players: Collection[Racer], winners: Collection[Racer]
) -> None:
    db.run_each(
        """INSERT INTO race_records (server_id, user_id, played, won)
           VALUES (:server_id, :user_id, 1, :won) ON CONFLICT (server_id, user_id)
           DO UPDATE SET played = race_records.played + 1, won = race_records.won + :won""",
        [
            {"server_id": server_id, "user_id": each.user_id, "won": int(each in winners)}
            for each in players
        ],
    )


def record(db: Session, server_id: int, user_id: int) -> RaceRecord:
    sql = "SELECT played, won FROM race_records WHERE server_id = :id AND user_id = :user_id"
    return RaceRecord(*db.row(sql, id=server_id, user_id=user_id) or (0, 0))
