"""Which process serves which shards. Each has a row, which it renews by the server's clock."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from time import monotonic
from typing import Any
from uuid import uuid4

import psycopg

from bot.db.errors import StorageError
from bot.db.lease import Lease
from bot.db.postgres.connecting import Connection, require_known_format
from bot.db.postgres.listener import ConnectionHistory
from bot.db.postgres.pool import Pool
from bot.db.session import Session
from bot.db.url import PostgresUrl
from bot.shards import Shards

log = logging.getLogger(__name__)

SECONDS_BETWEEN_TRIES = 0.5
SECONDS_TO_ANSWER = 1.5
# A holder that cannot renew stops serving well before a standby may start.
SECONDS_OF_SAFETY, SECONDS_OF_LEASE = 4, 6
# After an outage, every lease has run out. A standby leaves the holders this long to renew them.
SECONDS_OF_GRACE = 3
# A holder stays this long through a shutdown that the server announced, and a standby waits it out.
SECONDS_FOR_A_RESTART = 30
# A pause breaks the connections, so a holder needs a few tries to learn if it was replaced.
TRIES_AFTER_A_PAUSE = 6

# With another count, the same shard number means other servers.
_OVERLAPS = """(other.holder <> %(holder)s
                AND (other.shard_count <> %(count)s OR other.shards && %(shards)s))"""
_ENDS = f"clock_timestamp() + INTERVAL '{SECONDS_OF_LEASE} s'"
_FORMAT = "(SELECT version FROM wordladder_format)"
# The lock has two keys, as the one for migrations has, so it cannot be an owner's.
_TAKE = f"""
    SELECT pg_advisory_xact_lock(0, 2);
    DELETE FROM wordladder_leases AS other WHERE holder = %(former)s
        OR (expires_at < clock_timestamp() AND (NOT is_serving OR (%(may_evict)s AND {_OVERLAPS})));
    INSERT INTO wordladder_leases VALUES (%(holder)s, %(count)s, %(shards)s,
        NOT EXISTS (SELECT FROM wordladder_leases AS other WHERE is_serving AND {_OVERLAPS}),
        {_ENDS})
    ON CONFLICT (holder)
        DO UPDATE SET is_serving = excluded.is_serving, expires_at = excluded.expires_at
    RETURNING is_serving, {_FORMAT}"""
_HOLDERS = f"""SELECT shard_count, shards FROM wordladder_leases AS other
               WHERE is_serving AND {_OVERLAPS} ORDER BY shards"""
_RENEW = f"""
    SET LOCAL synchronous_commit = off;
    UPDATE wordladder_leases SET expires_at = {_ENDS} WHERE holder = %(holder)s
    RETURNING EXISTS (SELECT FROM wordladder_leases AS other
                      WHERE expires_at > clock_timestamp() AND {_OVERLAPS}) AS has_standby,
        {_FORMAT}"""
_RELEASE = "DELETE FROM wordladder_leases WHERE holder = %(holder)s RETURNING 1"


def processes(db: Session) -> list[tuple[Shards, bool]]:
    """Returns the shards of each live process, and whether it serves them or stands by."""
    rows = db.rows(
        """SELECT shard_count, shards, is_serving FROM wordladder_leases
           WHERE expires_at > clock_timestamp() ORDER BY shards, is_serving DESC"""
    )
    return [(Shards(count, (*ids,)), is_serving) for count, ids, is_serving in rows]


class LeaseHolder:
    """`former` names this process's last lease, which it may have failed to give up."""

    def __init__(
        self, url: PostgresUrl, pool: Pool, shards: Shards, history: ConnectionHistory, former: str
    ) -> None:
        self.name = uuid4().hex
        self._former = former
        self._url = url
        self._pool = pool
        self._shards = shards
        self._history = history

    @asynccontextmanager
    async def holding(self) -> AsyncIterator[Lease]:
        """On leaving, it raises DataError if a newer release has upgraded the database."""
        try:
            lease = await self._take()
            renewing = asyncio.create_task(self._keep(lease))
            renewing.add_done_callback(lambda _: lease.lose())
            try:
                yield lease
            finally:
                renewing.cancel()
            if renewing.done():
                renewing.result()
        finally:
            with suppress(StorageError):  # It then runs out instead.
                await self._ask(_RELEASE)

    async def _take(self) -> Lease:
        has_said_so = False
        while True:
            began = monotonic()
            with suppress(StorageError):
                taking = self._ask(_TAKE, former=self._former, may_evict=self._may_evict())
                [(is_serving, version)] = await taking
                require_known_format(version, self._url)
                if is_serving:
                    return Lease(until=began + SECONDS_OF_SAFETY)
                if not has_said_so:
                    await self._name_the_holders()
                    has_said_so = True
            await asyncio.sleep(SECONDS_BETWEEN_TRIES)

    async def _name_the_holders(self) -> None:
        held = [Shards(count, (*ids,)) for count, ids in await self._ask(_HOLDERS)]
        names = " and ".join(map(str, held or [self._shards]))
        log.info("Standing by: another process holds shards %s", names)
        if any(shards != self._shards for shards in held):
            log.warning("This one has shards %s, and serves none until all are free", self._shards)

    async def _keep(self, lease: Lease) -> None:
        """Returns when the lease is lost."""
        has_standby, late_tries = False, 0
        while True:
            began = monotonic()
            try:
                renewed = await self._ask(_RENEW)
            except StorageError:
                # Where no standby can be taking over, the solver may as well go on answering.
                may_stay = not has_standby or self._is_restarting()
                if not lease.is_held:
                    # Only the server may revive it, since a standby can come during a pause.
                    late_tries += 1
                    if not may_stay or late_tries == TRIES_AFTER_A_PAUSE:
                        return
                elif may_stay:
                    lease.hold_until(monotonic() + SECONDS_OF_SAFETY)
            else:
                if not renewed:
                    return
                [(has_standby, version)] = renewed
                require_known_format(version, self._url)
                lease.hold_until(began + SECONDS_OF_SAFETY)
                late_tries = 0
            await asyncio.sleep(SECONDS_BETWEEN_TRIES)

    def _is_restarting(self) -> bool:
        return monotonic() < self._history.shut_down_at + SECONDS_FOR_A_RESTART

    def _may_evict(self) -> bool:
        """Whether the holder has had time to renew its lease since the last outage."""
        has_left_by = self._history.restarted_at + SECONDS_FOR_A_RESTART + SECONDS_OF_LEASE
        return monotonic() > max(has_left_by, self._history.made_at + SECONDS_OF_GRACE)

    async def _ask(self, script: str, **more: object) -> list[Any]:
        """Sends the script whole, so that a frozen process never holds a lock between its steps."""
        shards = "{" + ",".join(map(str, self._shards.ids)) + "}"
        values = {"holder": self.name, "count": self._shards.count, "shards": shards, **more}

        def run(connection: Connection) -> list[Any]:
            return (
                psycopg.ClientCursor(connection).execute(script, values).set_result(-1).fetchall()
            )

        try:
            async with asyncio.timeout(SECONDS_TO_ANSWER):
                return await self._pool.run(run)
        except TimeoutError:
            raise StorageError("no answer") from None
