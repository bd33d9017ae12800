"""What a feature stores, and its part in exporting and deleting it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from bot.db.session import Session

# The topic notified when a server's data is deleted, so that caches can drop it too.
SERVER_DELETED = "server deleted"
DAILY_BACKUPS_KEPT = 7


@dataclass(frozen=True, slots=True)
class StoredData:
    """Every table belongs to one feature. Features erase from the top down, children first.

    `exports` maps each section of a person's export to a query that takes `:user_id`. None may
    give another person's ID or a puzzle's answer. `servers_of_user` is a query for the servers
    whose writes an erasure must wait for.

    The functions take the user's or the server's ID where they need one, and then the time.
    `erase_history`, `erase_server` and `delete_expired` run in batches: they yield after each few
    rows, and may be stopped there and begun again. `erase_history` deletes what a person can pile
    up, so that `erase_user` can do the rest in one short transaction.
    """

    tables: tuple[str, ...] = ()
    exports: Mapping[str, str] = field(default_factory=dict)
    servers_of_user: str = ""
    erase_history: Callable[[Session, int, int], Iterable[None]] = lambda db, user_id, now: ()
    erase_user: Callable[[Session, int, int], None] = lambda db, user_id, now: None
    erase_server: Callable[[Session, int], Iterable[None]] = lambda db, server_id: ()
    delete_expired: Callable[[Session, int], Iterable[None]] = lambda db, now: ()


def run_to_the_end(steps: Iterable[None]) -> None:
    """Makes in one transaction a change that could be made in batches."""
    for _step in steps:
        pass


def deleting_from(*tables: str) -> Callable[[Session, int], Iterator[None]]:
    """Builds an `erase_server` for tables that have a `server_id`."""

    def erase_server(db: Session, server_id: int) -> Iterator[None]:
        for table in tables:
            while db.delete_some(table, "server_id = :server_id", server_id=server_id):
                yield

    return erase_server
