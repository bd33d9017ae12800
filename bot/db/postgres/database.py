"""The database on a PostgreSQL server."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from functools import partial
from typing import Self, TypeVar
from weakref import WeakValueDictionary

import psycopg
from psycopg.errors import DeadlockDetected, ForeignKeyViolation

from bot.db.database import RECONNECTED, Database, Owner
from bot.db.errors import DataError, DataFault, StorageError
from bot.db.lease import Lease
from bot.db.postgres.connecting import BEGIN_SNAPSHOT, Connection, cause_of
from bot.db.postgres.leases import LeaseHolder
from bot.db.postgres.listener import Listener
from bot.db.postgres.migrate import prepare
from bot.db.postgres.pool import Pool
from bot.db.postgres.session import PostgresSession, locking
from bot.db.schema import current_format
from bot.db.session import Notice, Session, Work, run_work
from bot.db.url import PostgresUrl
from bot.shards import Shards

T = TypeVar("T")

WRITERS, READERS, LONG_READERS = 8, 4, 4
SECONDS_FOR_A_TURN = 10
TRIES_AFTER_A_COLLISION = 3
_NOTES = -1  # The owner of the notes.
# The server ends the transaction of a process that has frozen or vanished, which frees its owners.
_TIME_LIMITS = """SET lock_timeout = '5s'; SET statement_timeout = '30s';
            SET idle_in_transaction_session_timeout = '5s'"""


class PostgresDatabase(Database):
    """A write holds an advisory lock on each of its owners, and so waits for no other server's.

    Every write checks the format, so an old process stops once another has upgraded the database.
    """

    def __init__(self, url: PostgresUrl) -> None:
        super().__init__()
        self._url = url
        self._format = current_format()
        self._writers = Pool(url, WRITERS, _TIME_LIMITS)
        self._readers = Pool(url, READERS, _TIME_LIMITS)
        self._long_readers = Pool(url, LONG_READERS)
        self._for_leases = Pool(url, 1, _TIME_LIMITS)
        self._loop = asyncio.get_running_loop()
        self._pools = [self._writers, self._readers, self._long_readers, self._for_leases]
        self._listener = Listener(url, self._pools, self._deliver)
        self._last_holder = ""
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @classmethod
    async def open(cls, url: PostgresUrl) -> Self:
        await asyncio.to_thread(prepare, url)
        database = cls(url)
        try:
            await asyncio.to_thread(database._listener.start)
        except psycopg.Error as error:
            raise DataError(DataFault.CANNOT_CONNECT, url, cause_of(error), True) from None
        return database

    async def write(self, work: Work[T], owner: Owner, *more: Owner) -> T:
        owners = [await self._id_of(each) for each in (owner, *more)]
        is_abandoned = threading.Event()
        async with self._owner_locks(owners):
            writing = self._writers.run(partial(self._write, work, owners, is_abandoned))
            try:
                return await asyncio.shield(writing)
            except asyncio.CancelledError:
                is_abandoned.set()
                # Nothing may commit after we return.
                await asyncio.gather(writing, return_exceptions=True)
                raise

    async def read(self, work: Work[T]) -> T:
        return await self._readers.run(partial(_in_snapshot, work))

    async def long_read(self, work: Work[T]) -> T:
        return await self._long_readers.run(partial(_in_snapshot, work))

    async def note(self, name: str) -> str:
        return await self.read(partial(_note, name))

    async def change_note(self, name: str, change: Callable[[str], str]) -> str:
        def replace(db: Session) -> str:
            db.run(
                """INSERT INTO wordladder_notes VALUES (:name, :text)
                   ON CONFLICT (name) DO UPDATE SET text = :text""",
                name=name,
                text=(text := change(_note(name, db))),
            )
            return text

        return await self.write(replace, _NOTES)

    def leasing(self, shards: Shards) -> AbstractAsyncContextManager[Lease]:
        history = self._listener.history
        holder = LeaseHolder(self._url, self._for_leases, shards, history, self._last_holder)
        self._last_holder = holder.name
        return holder.holding()

    async def problem(self) -> str | None:
        return await self._problem_writing(_probe_write)

    async def scrub(self) -> bool:
        """PostgreSQL's own vacuum does this."""
        return True

    async def close(self) -> None:
        await asyncio.to_thread(self._listener.stop)
        for pool in self._pools:
            await asyncio.to_thread(pool.close)

    def _deliver(self, notices: list[Notice]) -> None:
        """Tells the listeners, from any thread."""
        self._loop.call_soon_threadsafe(self._announce, notices)

    async def _id_of(self, owner: Owner) -> int:
        if isinstance(owner, int):
            return owner
        return await self._readers.run(lambda connection: owner(PostgresSession(connection)))

    @asynccontextmanager
    async def _owner_locks(self, owners: list[int]) -> AsyncIterator[None]:
        """Queues each owner's writes in the process, so that waiting takes no connection."""
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(SECONDS_FOR_A_TURN):
                    for owner in dict.fromkeys(owners):
                        turn = self._turns.setdefault(owner, asyncio.Lock())
                        await held.enter_async_context(turn)
            except TimeoutError:
                raise StorageError("too many changes are waiting for one server") from None
            yield

    def _write(
        self,
        work: Work[T],
        owners: list[int],
        is_abandoned: threading.Event,
        connection: Connection,
    ) -> T:
        """Retries after a collision, since servers share a few rows, such as a puzzle's words."""
        for _ in range(TRIES_AFTER_A_COLLISION):
            try:
                return self._try_to_write(work, owners, is_abandoned, connection)
            except (DeadlockDetected, ForeignKeyViolation):
                connection.rollback()
        return self._try_to_write(work, owners, is_abandoned, connection)

    def _try_to_write(
        self,
        work: Work[T],
        owners: list[int],
        is_abandoned: threading.Event,
        connection: Connection,
    ) -> T:
        begin = f"""BEGIN ISOLATION LEVEL READ COMMITTED; {locking(owners)}
                    SELECT version FROM wordladder_format"""
        [(version,)] = connection.execute(begin, prepare=False).set_result(-1)
        if version != self._format:
            raise StorageError("a newer release has upgraded the database")
        outcome = run_work(work, db := PostgresSession(connection))
        if not is_abandoned.is_set():
            self._commit(db, connection)
        return outcome

    def _commit(self, db: Session, connection: Connection) -> None:
        self._listener.send(db, (each for each in db.notices if not each.is_frequent))
        try:
            connection.commit()
        except psycopg.OperationalError:  # It may have committed, so caches must be read afresh.
            self._deliver([Notice(RECONNECTED, 0)])
            raise
        if db.notices:
            self._listener.send_soon(each for each in db.notices if each.is_frequent)
            self._deliver(db.notices)


def _probe_write(db: Session) -> None:
    db.run("UPDATE wordladder_format SET version = version")


def _in_snapshot(work: Work[T], connection: Connection) -> T:
    connection.execute(BEGIN_SNAPSHOT, prepare=False)
    try:
        return run_work(work, PostgresSession(connection))
    finally:
        connection.commit()  # A rollback would make psycopg forget its prepared statements.


def _note(name: str, db: Session) -> str:
    return str(db.value("SELECT text FROM wordladder_notes WHERE name = :name", name=name) or "")
