"""Connecting to PostgreSQL, and telling its failures apart."""

import socket
import threading
import weakref
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any
from uuid import uuid4

import psycopg
from psycopg import errors, pq
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.types.numeric import Int8Dumper

from bot.db.errors import DataError, DataFault
from bot.db.postgres.session import PostgresSession
from bot.db.schema import current_format
from bot.db.session import Session
from bot.db.url import PostgresUrl

BEGIN_SNAPSHOT = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
SECONDS_TO_CONNECT = 3
SECONDS_FOR_A_NOTICE = 5
# The address may overrule these.
_DEFAULTS = {
    "application_name": "wordladder",
    "connect_timeout": SECONDS_TO_CONNECT,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "tcp_user_timeout": 10_000,
}
# A move is confirmed only once it is on disk, whatever the server's default.
_FLUSH_COMMITS = """SELECT set_config('synchronous_commit', 'on', FALSE)
                    WHERE current_setting('synchronous_commit') = 'off'"""
# libpq gives no code for a failure to connect, and asking it for a ping stalls every thread.
_SIGNS_OF_A_STOPPED_SERVER = (
    "Connection refused",
    "No such file or directory",
    # A server that exits drops the connections that it has not yet accepted.
    "Connection reset",
    "Broken pipe",
    "terminating connection",
    "server closed the connection",
    "the database system is",
)


class Connection(psycopg.Connection[Any]):
    """A connection that another thread can cut, to wake one that waits on a silent server."""

    def set_up(self) -> None:
        # With a socket of our own, a late cut cannot hit a descriptor that has been used again.
        self._socket = socket.socket(fileno=socket.dup(self.fileno()))
        weakref.finalize(self, self._socket.close)
        # psycopg would send the smallest type that fits, and a sum of two could overflow it.
        self.adapters.register_dumper(int, Int8Dumper)
        with self.cut_after(SECONDS_TO_CONNECT):
            self.execute(f"SET jit = off; {_FLUSH_COMMITS}")

    def was_dropped(self) -> bool:
        """Whether the server has closed it while it was idle. Finding out takes no round trip."""
        with suppress(psycopg.OperationalError):
            self.pgconn.consume_input()  # The first read finds the server's goodbye.
            self.pgconn.consume_input()
        return self.closed

    def cut(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    @contextmanager
    def cut_after(self, seconds: float) -> Iterator[None]:
        timer = threading.Timer(seconds, self.cut)
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()


def connection_info(url: PostgresUrl) -> str:
    try:
        given = conninfo_to_dict(url.in_full)
    except (psycopg.Error, ValueError):  # libpq's own message may quote the password.
        raise DataError(DataFault.BAD_URL, url) from None
    options: dict[str, Any] = {**_DEFAULTS, **given, "client_encoding": "UTF8"}
    return make_conninfo(**options)


def connect(url: PostgresUrl) -> Connection:
    connection = Connection.connect(connection_info(url), autocommit=True)
    connection.set_up()
    return connection


@contextmanager
def connected(url: PostgresUrl) -> Iterator[Connection]:
    """A connection for one of the host's tasks, on which any failure is a DataError."""
    try:
        with closing(_connect_or_explain(url)) as connection:
            _require_own_session(connection, url)
            yield connection
    except psycopg.Error as error:
        is_temporary = isinstance(error, psycopg.OperationalError)
        raise DataError(DataFault.SERVER_FAILED, url, cause_of(error), is_temporary) from None


@contextmanager
def inspect(url: PostgresUrl) -> Iterator[Session]:
    with connected(url) as connection:
        connection.execute(BEGIN_SNAPSHOT)
        db = PostgresSession(connection)
        if not db.format():
            raise DataError(DataFault.NO_TABLES, url)
        require_known_format(db.format(), url)
        yield db


def require_known_format(version: int, url: PostgresUrl) -> None:
    if version > current_format():
        raise DataError(DataFault.NEWER_FORMAT, url, str(version))


def is_storage_trouble(error: psycopg.Error) -> bool:
    """Whether the fault lies with the server or the way to it, and not with the statement."""
    return isinstance(
        error,
        psycopg.OperationalError
        | psycopg.InternalError
        | psycopg.InterfaceError
        | errors.InsufficientPrivilege,
    )


def cause_of(error: psycopg.Error) -> str:
    """Returns the first line alone, since the details may quote a row."""
    return error.diag.message_primary or " ".join(str(error).partition("\n")[0].split())


def seems_down(error: psycopg.Error) -> bool:
    """Whether the server is known to be down. A timeout may only be our own network's fault."""
    return any(sign in str(error) for sign in _SIGNS_OF_A_STOPPED_SERVER)


def _require_own_session(connection: Connection, url: PostgresUrl) -> None:
    """Refuses a pooler in transaction mode, which loses settings, statements and notices."""
    [(backend_pid,)] = connection.execute("SELECT pg_backend_pid()")
    if backend_pid == connection.info.backend_pid:  # A pooler gives out a number of its own.
        return
    channel = f"wordladder_{uuid4().hex}"
    connection.execute(f"LISTEN {channel}")
    with closing(connect(url)) as other:
        other.execute(f"NOTIFY {channel}")
    if not [*connection.notifies(timeout=SECONDS_FOR_A_NOTICE, stop_after=1)]:
        raise DataError(DataFault.POOLED, url)


def _answers(url: PostgresUrl) -> bool:
    verdict = pq.PGconn.ping(connection_info(url).encode())
    return verdict not in (pq.Ping.REJECT, pq.Ping.NO_RESPONSE)


def _connect_or_explain(url: PostgresUrl) -> Connection:
    """Connects. A refusal is a permanent error, and a server that is down a temporary one."""
    try:
        return connect(url)
    except psycopg.OperationalError as error:
        if not _answers(url):
            raise DataError(DataFault.CANNOT_CONNECT, url, cause_of(error), True) from None
    try:
        return connect(url)  # It may have come up only just now.
    except psycopg.OperationalError as error:
        raise DataError(DataFault.CANNOT_CONNECT, url, cause_of(error)) from None
