"""Rationing logins among all of the bot's processes.

Discord resets the token after 1,000 in a day, counting each shard's, and takes one every 5 seconds.
"""

import asyncio
import logging
import math
import time

import discord

from bot.db.database import Database
from bot.db.errors import StorageError
from bot.runtime.clock import DAY, HOUR

log = logging.getLogger(__name__)

NOTE = "logins.txt"
# Together these allow at most 920 in any 24 hours, and no wait is over two minutes.
AT_ONCE, SECONDS_APART = 200, 120
KEPT_IN_RESERVE = 20
SECONDS_PER_TURN = 5.5  # Discord's 5, and a little for opening the socket.


class LoginCount:
    """A leaky bucket, stored so that it survives a crash. Each login adds `SECONDS_APART`."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._paid_off_at = 0.0

    async def seconds_to_wait(self, now: float) -> float:
        try:
            stored = await self._database.note(NOTE)
        except StorageError:
            stored = ""
        return max(0, self._debt(stored, now) - (AT_ONCE - 1) * SECONDS_APART)

    async def add_one(self, now: float) -> None:
        def add(stored: str) -> str:
            return str(math.ceil(now + self._debt(stored, now) + SECONDS_APART))

        try:
            self._paid_off_at = int(await self._database.change_note(NOTE, add))
        except StorageError as error:
            log.warning("Cannot store the count of logins: %s", error)
            self._paid_off_at = int(add(""))

    def _debt(self, stored: str, now: float) -> float:
        paid_off_at = max(self._paid_off_at, _time_in(stored), now)
        # A larger debt than is possible means that the clock has been set back.
        return min(paid_off_at - now, AT_ONCE * SECONDS_APART)


async def wait_for_login_quota(client: discord.AutoShardedClient, count: LoginCount) -> int:
    """Waits until both our count and Discord's have a login to spare.

    Discord's also covers other hosts with the same token, and a data folder that is not kept.
    Returns how many shards Discord lets log in at the same time.
    """
    if seconds := await count.seconds_to_wait(time.time()):
        await _wait(seconds, "The bot has logged in very often, as in a crash loop")
    while (limits := await client.fetch_session_start_limits()).remaining <= KEPT_IN_RESERVE:
        seconds = min(max(limits.reset_after / 1000, 1), DAY)
        await _wait(seconds, f"Discord allows only {limits.remaining} more logins today")
    return limits.max_concurrency


async def wait_for_turn(database: Database, bucket: int) -> None:
    """Reserves the next free login slot in one of Discord's concurrency buckets, and waits."""
    now = time.time()

    def book(stored: str) -> str:
        free_at = _time_in(stored)
        is_plausible = now < free_at < now + HOUR
        return str((free_at if is_plausible else now) + SECONDS_PER_TURN)

    try:
        ends_at = float(await database.change_note(f"login-turn-{bucket}.txt", book))
    except StorageError as error:
        log.warning("Cannot book a turn to log in: %s", error)
        ends_at = now + 2 * SECONDS_PER_TURN
    await asyncio.sleep(ends_at - SECONDS_PER_TURN - time.time())


def _time_in(note: str) -> float:
    try:
        moment = float(note)
    except ValueError:
        return 0
    return moment if math.isfinite(moment) else 0


async def _wait(seconds: float, reason: str) -> None:
    log.warning("%s. Waiting %.0f s before logging in, to keep the token valid", reason, seconds)
    await asyncio.sleep(seconds)
