"""Who plays in each server, and under what name."""

from bot.db.session import Session
from bot.features.servers.rules.members import Player

# The condition that a row is of a server where `:user_id` has played.
IN_OWN_SERVER = "server_id IN (SELECT server_id FROM players WHERE user_id = :user_id)"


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


def name_of(db: Session, server_id: int, user_id: int) -> str:
    sql = "SELECT name FROM players WHERE server_id = :server_id AND user_id = :user_id"
    return str(db.value(sql, server_id=server_id, user_id=user_id))
