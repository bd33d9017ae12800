"""A pool of connections, with a thread for each."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar
from weakref import WeakSet

import psycopg
from psycopg_pool import ConnectionPool

from bot.db.errors import StorageError
from bot.db.postgres.connecting import Connection, cause_of, connection_info, is_storage_trouble
from bot.db.url import PostgresUrl

T = TypeVar("T")

SECONDS_FOR_A_CONNECTION = 5
SECONDS_TO_CLOSE = 0.2


class Pool:
    """`settings` are SET on each connection. Any thread may call `open` and `cut_off`."""

    def __init__(self, url: PostgresUrl, size: int, settings: str = "") -> None:
        self._connection_info = connection_info(url)
        self._size = size
        self._settings = settings
        self._threads = ThreadPoolExecutor(size, thread_name_prefix="postgres")
        self._pool: ConnectionPool[Connection] | None = None
        self._connections: WeakSet[Connection] = WeakSet()
        self._connections_lock = threading.Lock()
        self._failure = "the database is not open"

    def open(self) -> None:
        self._pool = ConnectionPool(
            self._connection_info,
            connection_class=Connection,
            kwargs={"autocommit": True},
            min_size=0,
            max_size=self._size,
            configure=self._set_up,
            timeout=SECONDS_FOR_A_CONNECTION,
            reconnect_timeout=SECONDS_FOR_A_CONNECTION,
            num_workers=1,
            open=True,
        )

    def cut_off(self, failure: str) -> None:
        """Fails the running work, and refuses new work until the pool is opened again."""
        self._failure, pool, self._pool = failure, self._pool, None
        with self._connections_lock:
            for connection in self._connections:
                connection.cut()
        if pool:
            pool.close(timeout=SECONDS_TO_CLOSE)

    def close(self) -> None:
        self._failure, pool, self._pool = "the database has been closed", self._pool, None
        if pool:
            pool.close(timeout=SECONDS_TO_CLOSE)
        self.cut_off(self._failure)  # This ends any work that is still running.

    def run(self, function: Callable[[Connection], T]) -> asyncio.Future[T]:
        """Calls `function` in a thread. Whatever it leaves uncommitted is rolled back."""
        # Run in the caller's context, as to_thread does, because a simulated clock lives there.
        loop = asyncio.get_running_loop()
        return loop.run_in_executor(self._threads, copy_context().run, self._run, function)

    def _run(self, function: Callable[[Connection], T]) -> T:
        if (pool := self._pool) is None:
            raise StorageError(self._failure)
        try:
            while (connection := pool.getconn()).was_dropped():
                pool.putconn(connection)
            try:
                return function(connection)
            finally:
                pool.putconn(connection)
        except psycopg.Error as error:
            if is_storage_trouble(error):
                raise StorageError(cause_of(error)) from None
            raise

    def _set_up(self, connection: Connection) -> None:
        connection.set_up()
        with self._connections_lock:
            self._connections.add(connection)
        connection.execute(self._settings.encode())
