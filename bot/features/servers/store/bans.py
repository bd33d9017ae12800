"""The members who are kept off a server's leaderboards, recaps and rewards."""

from bot.db.session import Session

BANNED = "(SELECT user_id FROM bans WHERE bans.server_id = :server_id)"


def is_banned(db: Session, server_id: int, user_id: int) -> bool:
    sql = "SELECT 1 FROM bans WHERE server_id = :server_id AND user_id = :user_id"
    return db.row(sql, server_id=server_id, user_id=user_id) is not None


def banned(db: Session, server_id: int) -> set[int]:
    return set(db.column("SELECT user_id FROM bans WHERE server_id = :id", id=server_id))


def count(db: Session, server_id: int) -> int:
    return int(db.value("SELECT COUNT(*) FROM bans WHERE server_id = :id", id=server_id))


def set_banned(db: Session, server_id: int, user_id: int, is_banned: bool) -> None:
    add = "INSERT INTO bans (server_id, user_id) VALUES (:server_id, :user_id)"
    remove = "DELETE FROM bans WHERE server_id = :server_id AND user_id = :user_id"
    db.run(add if is_banned else remove, server_id=server_id, user_id=user_id)
