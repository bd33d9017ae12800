"""Deleting contests that anyone may join: old ones, a server's, and one person's part in them."""

from collections.abc import Callable, Iterator

from bot.db.session import Session
from bot.runtime.stored_data import StoredData, run_to_the_end


def deletion(
    *,
    all_ids: str,
    ids_of_user: str,
    kept_for: int,
    remove: Callable[[Session, int], Iterator[None]],
    remove_player: Callable[[Session, int, int, int], None],
) -> StoredData:
    """Both queries select a server's ID and a contest's. `all_ids` reads the contests' own table.

    `remove_player` takes the contest's ID, the user's and the time. Afterwards `ids_of_user`,
    which takes `:user_id`, must not find that contest.
    """

    def erase_history(db: Session, user_id: int, now: int) -> Iterator[None]:
        for contest_id in _one_by_one(db, ids_of_user, user_id=user_id):
            remove_player(db, contest_id, user_id, now)
            yield

    def erase_user(db: Session, user_id: int, now: int) -> None:
        run_to_the_end(erase_history(db, user_id, now))  # They may have played on meanwhile.

    def erase_server(db: Session, server_id: int) -> Iterator[None]:
        for contest_id in _one_by_one(db, f"{all_ids} WHERE server_id = :id", id=server_id):
            yield from remove(db, contest_id)

    def delete_expired(db: Session, now: int) -> Iterator[None]:
        for contest_id in _one_by_one(db, f"{all_ids} WHERE closes_at < :at", at=now - kept_for):
            yield from remove(db, contest_id)

    return StoredData(
        erase_history=erase_history,
        erase_user=erase_user,
        erase_server=erase_server,
        delete_expired=delete_expired,
    )


def _one_by_one(db: Session, sql: str, **parameters: int) -> Iterator[int]:
    """Yields a contest's ID, with its server locked, until the query finds no more."""
    while row := db.row(f"{sql} LIMIT 1", **parameters):
        server_id, contest_id = row
        db.lock([server_id])
        yield contest_id
