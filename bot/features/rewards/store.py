"""Rewards and their holders, and this feature's part in exporting and deleting data."""

from collections.abc import Iterator

from bot.db.session import Session
from bot.features.rewards.rules import Achievement, Award, Goal, State
from bot.runtime import jobs
from bot.runtime.clock import DAY
from bot.runtime.jobs import JobKind
from bot.runtime.stored_data import StoredData, deleting_from
from bot.shards import Shards

SYNC_ROLES = JobKind("reward roles")

_AWARD = "server_id = :server_id AND user_id = :user_id AND role_id = :role_id"


def rewards(db: Session, server_id: int) -> dict[Goal, int]:
    """The ID of the role for each goal."""
    rows = db.rows("SELECT feat, days, role_id FROM rewards WHERE server_id = :id", id=server_id)
    found = {Goal(Achievement(feat), days): role_id for feat, days, role_id in rows}
    in_order = sorted(found, key=lambda goal: ([*Achievement].index(goal.feat), goal.days))
    return {goal: found[goal] for goal in in_order}


def servers_rewarding_streaks(db: Session, shards: Shards) -> list[int]:
    sql = f"SELECT DISTINCT server_id FROM rewards WHERE feat = 'streak' AND {shards.condition}"
    return db.column(sql)


def save(db: Session, server_id: int, goal: Goal, role_id: int | None) -> None:
    key = {"server_id": server_id, "feat": goal.feat.value, "days": goal.days}
    sql = "DELETE FROM rewards WHERE server_id = :server_id AND feat = :feat AND days = :days"
    db.run(sql, **key)
    if role_id:
        sql = "INSERT INTO rewards VALUES (:server_id, :feat, :days, :role_id)"
        db.run(sql, **key, role_id=role_id)


def holders(db: Session, server_id: int) -> tuple[dict[Award, State], set[Award]]:
    """The state of each award, and the awards of those who have erased their data."""
    rows = db.rows("SELECT * FROM reward_holders WHERE server_id = :id", id=server_id)
    awards = {Award(row["role_id"], row["user_id"]): row for row in rows}
    erased = {award for award, row in awards.items() if row["forget_at"]}
    return {award: State(row["state"]) for award, row in awards.items()}, erased


def roles_given(db: Session, server_id: int) -> list[int]:
    sql = "SELECT DISTINCT role_id FROM reward_holders WHERE server_id = :id AND state = 'given'"
    return db.column(sql, id=server_id)


def roles_of(db: Session, server_id: int, user_id: int) -> list[int]:
    """Returns the member's reward roles, except those that are still being given."""
    sql = """SELECT role_id FROM reward_holders
             WHERE server_id = :server_id AND user_id = :user_id AND state <> 'giving'"""
    return db.column(sql, server_id=server_id, user_id=user_id)


def begin(db: Session, server_id: int, award: Award, state: State) -> bool:
    """Stores a new award, unless its player has erased their data meanwhile."""
    return bool(
        db.row(
            """INSERT INTO reward_holders (server_id, user_id, role_id, state)
               SELECT server_id, user_id, :role_id, :state FROM players
               WHERE server_id = :server_id AND user_id = :user_id RETURNING 1""",
            server_id=server_id,
            state=state.value,
            **award._asdict(),
        )
    )


def set_state(db: Session, server_id: int, award: Award, state: State) -> None:
    sql = f"UPDATE reward_holders SET state = :state WHERE {_AWARD}"
    db.run(sql, server_id=server_id, state=state.value, **award._asdict())


def forget(db: Session, server_id: int, award: Award) -> None:
    db.run(f"DELETE FROM reward_holders WHERE {_AWARD}", server_id=server_id, **award._asdict())


def clear_absence(db: Session, server_id: int, user_id: int) -> bool:
    """Forgets that someone was absent, and says whether they were."""
    sql = """DELETE FROM reward_holders WHERE server_id = :server_id AND user_id = :user_id
                 AND state = 'absent' RETURNING 1"""
    return bool(db.rows(sql, server_id=server_id, user_id=user_id))


def _erase_user(db: Session, user_id: int, now: int) -> None:
    """Keeps the user's ID until their roles are taken back, for a day at most."""
    sql = "UPDATE reward_holders SET forget_at = :at WHERE user_id = :id RETURNING server_id"
    for server_id in db.column(sql, id=user_id, at=now + DAY):
        jobs.schedule(db, SYNC_ROLES, server_id, at=now)


def _delete_expired(db: Session, now: int) -> Iterator[None]:
    while db.delete_some("reward_holders", "forget_at <= :now", now=now):
        yield


_TABLES = ("rewards", "reward_holders")
STORED_DATA = StoredData(
    tables=_TABLES,
    exports={
        "reward_roles": """SELECT server_id, role_id, state FROM reward_holders
                           WHERE user_id = :user_id"""
    },
    erase_user=_erase_user,
    erase_server=deleting_from(*_TABLES),
    delete_expired=_delete_expired,
)
