"""Passing notices between processes, on a connection that also finds out if PostgreSQL is there."""

import logging
import math
import threading
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from time import monotonic
from uuid import uuid4

import psycopg
from psycopg.errors import Diagnostic

from bot.db.database import RECONNECTED
from bot.db.postgres.connecting import Connection, cause_of, connect, seems_down
from bot.db.postgres.pool import Pool
from bot.db.postgres.session import PostgresSession
from bot.db.session import Notice, Session
from bot.db.url import PostgresUrl

log = logging.getLogger(__name__)

CHANNEL = "wordladder"
SECONDS_BETWEEN_SENDS = 0.05
SENDS_BETWEEN_PINGS = 10
LONGEST_SILENCE = 3
SECONDS_BETWEEN_TRIES = 0.5
_SHUTTING_DOWN = ("57P01", "57P02")


@dataclass(slots=True)
class ConnectionHistory:
    """When the connection was last made, and when there was last any sign of a restart.

    `shut_down_at` is when the server said that it was stopping. It is forgotten on any sign that
    the server may be up.
    """

    made_at: float = -math.inf
    restarted_at: float = -math.inf
    shut_down_at: float = -math.inf


class Listener:
    """Runs in its own thread, which calls `deliver` with other processes' notices.

    It pings twice a second, and takes 3 seconds of silence for a lost connection.
    While it has no connection the pools are cut off, so that nobody waits for a dead server.
    """

    def __init__(
        self, url: PostgresUrl, pools: list[Pool], deliver: Callable[[list[Notice]], object]
    ) -> None:
        self.history = ConnectionHistory()
        self._url = url
        self._pools = pools
        self._deliver = deliver
        self._name = uuid4().hex[:12]
        self._server_started_at: datetime | None = None
        self._outbox: deque[Notice] = deque()
        self._is_stopped = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self) -> None:
        """Returns once no notice can be missed."""
        self._thread = threading.Thread(target=self._run, args=[self._connect()], daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._is_stopped.set()
        if self._thread:
            self._thread.join(timeout=1)

    def send(self, db: Session, notices: Iterable[Notice]) -> None:
        """The other processes hear of the notices when `db` commits."""
        payloads = {f"{self._name} {each.subject_id} {each.topic}" for each in notices}
        if payloads:
            sql = f"SELECT pg_notify('{CHANNEL}', unnest(CAST(:payloads AS TEXT[])))"
            db.run(sql, payloads=[*payloads])

    def send_soon(self, notices: Iterable[Notice]) -> None:
        """Sends the notices later, since PostgreSQL commits one notifying transaction at a time."""
        self._outbox.extend(notices)

    def _run(self, connection: Connection | None) -> None:
        while connection:
            try:
                with closing(connection):
                    self._exchange_notices(connection)
                return
            except psycopg.Error as error:
                self._note_shutdown(error.diag)
                log.error("Lost the connection to PostgreSQL: %s", cause_of(error))
                for pool in self._pools:
                    pool.cut_off("the connection to PostgreSQL is lost")
            connection = self._reconnect()

    def _reconnect(self) -> Connection | None:
        while not self._is_stopped.is_set():
            try:
                connection = self._connect()
            except psycopg.Error as error:
                if not seems_down(error):
                    self.history.shut_down_at = -math.inf
                self._is_stopped.wait(SECONDS_BETWEEN_TRIES)
            else:
                log.info("Connected to PostgreSQL again")
                self._deliver([Notice(RECONNECTED, 0)])
                return connection
        return None

    def _connect(self) -> Connection:
        connection = connect(self._url)
        connection.add_notice_handler(self._note_shutdown)
        with connection.cut_after(LONGEST_SILENCE):
            connection.execute(f"SET synchronous_commit = off; LISTEN {CHANNEL}")
            [(started_at,)] = connection.execute("SELECT pg_postmaster_start_time()")
        if self._server_started_at not in (None, started_at):
            self.history.restarted_at = monotonic()
        self._server_started_at = started_at
        self.history.made_at, self.history.shut_down_at = monotonic(), -math.inf
        for pool in self._pools:
            pool.open()
        return connection

    def _exchange_notices(self, connection: Connection) -> None:
        db = PostgresSession(connection)
        while True:
            with connection.cut_after(LONGEST_SILENCE):
                db.run("SELECT 1")
                for _ in range(SENDS_BETWEEN_PINGS):
                    is_last_round = self._is_stopped.is_set()
                    self._empty_outbox(db)
                    if is_last_round:
                        return
                    self._receive(connection)

    def _empty_outbox(self, db: Session) -> None:
        notices = [self._outbox.popleft() for _ in range(len(self._outbox))]
        try:
            self.send(db, notices)
        except psycopg.Error:
            self._outbox.extend(notices)
            raise

    def _receive(self, connection: Connection) -> None:
        for each in connection.notifies(timeout=SECONDS_BETWEEN_SENDS):
            match each.payload.split(" ", 2):
                case [sender, subject, topic] if sender != self._name and subject.isdecimal():
                    self._deliver([Notice(topic, int(subject))])

    def _note_shutdown(self, report: Diagnostic) -> None:
        if report.sqlstate in _SHUTTING_DOWN:
            self.history.shut_down_at = self.history.restarted_at = monotonic()
