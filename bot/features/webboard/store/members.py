"""Which servers a player is in, as Discord last said."""

from bot.db.session import Session
from bot.features.webboard.rules import MOST_SERVERS_OFFERED, Membership


def load(db: Session, user_id: int, server_id: int) -> Membership:
    row = db.row(
        """SELECT name, checked_at, channel_id FROM web_members
           WHERE user_id = :user_id AND server_id = :server_id""",
        user_id=user_id,
        server_id=server_id,
    )
    return Membership(*row) if row else Membership(None, checked_at=0)


def save(db: Session, user_id: int, server_id: int, membership: Membership) -> None:
    db.run(
        """INSERT INTO web_members (user_id, server_id, channel_id, name, checked_at)
           VALUES (:user_id, :server_id, :channel_id, :name, :checked_at)
           ON CONFLICT (user_id, server_id) DO UPDATE
           SET channel_id = :channel_id, name = :name, checked_at = :checked_at""",
        user_id=user_id,
        server_id=server_id,
        **membership._asdict(),
    )


def servers_of(db: Session, user_id: int) -> list[int]:
    """Those where they have played or had a link, the latest first, unless either has left."""
    return db.column(
        f"""SELECT server_id FROM (
                SELECT server_id, seen_at FROM players WHERE user_id = :user_id
                UNION ALL
                SELECT server_id, checked_at FROM web_members WHERE user_id = :user_id
            ) AS visits LEFT JOIN servers USING (server_id)
            WHERE left_at IS NULL
            GROUP BY server_id
            HAVING MAX(seen_at) > COALESCE((
                SELECT checked_at FROM web_members
                WHERE user_id = :user_id AND server_id = visits.server_id AND name IS NULL), 0)
            ORDER BY MAX(seen_at) DESC LIMIT {MOST_SERVERS_OFFERED}""",
        user_id=user_id,
    )
