"""Rationing logins. Discord resets the token after 1,000 in a day, counting each shard's."""

import asyncio
import logging
import math
import time
from pathlib import Path

import discord

from bot.runtime.clock import DAY

log = logging.getLogger(__name__)

FILE_NAME = "logins.txt"
# Together these allow at most 920 in any 24 hours, and no wait is over two minutes.
AT_ONCE, SECONDS_APART = 200, 120
KEPT_IN_RESERVE = 20


class LoginCount:
    """Each login adds `SECONDS_APART` to a debt that time pays off. A file outlasts any crash."""

    def __init__(self, data_dir: Path) -> None:
        self._file = data_dir / FILE_NAME
        self._paid_off_at = self._stored()

    def seconds_to_wait(self, now: float) -> float:
        # A larger debt than is possible means that the clock has been set back.
        self._paid_off_at = min(self._paid_off_at, now + AT_ONCE * SECONDS_APART)
        return max(0, self._paid_off_at - now - (AT_ONCE - 1) * SECONDS_APART)

    def add_one(self, now: float) -> None:
        self._paid_off_at = max(self._paid_off_at, now) + SECONDS_APART
        draft = self._file.with_suffix(".new")
        try:
            draft.write_text(str(math.ceil(self._paid_off_at)))
            draft.replace(self._file)
        except OSError as error:
            log.warning("Cannot count this login in %s: %s", self._file, error)

    def _stored(self) -> float:
        try:
            return int(self._file.read_text())
        except (OSError, ValueError):
            return 0


async def wait_for_a_login(client: discord.AutoShardedClient, count: LoginCount) -> None:
    """Returns once both our count and Discord's have a login to spare.

    Discord's also covers other hosts with the same token, and a data folder that is not kept.
    """
    if seconds := count.seconds_to_wait(time.time()):
        await _wait(seconds, "The bot has logged in very often, as in a crash loop")
    while (limits := await client.fetch_session_start_limits()).remaining <= KEPT_IN_RESERVE:
        seconds = min(max(limits.reset_after / 1000, 1), DAY)
        await _wait(seconds, f"Discord allows only {limits.remaining} more logins today")


async def _wait(seconds: float, reason: str) -> None:
    log.warning("%s. Waiting %.0f s before logging in, to keep the token valid", reason, seconds)
    await asyncio.sleep(seconds)
