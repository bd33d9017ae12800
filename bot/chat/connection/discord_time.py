"""Learning Discord's time from the Date header of its answers."""

from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz

import aiohttp
import discord

from bot.chat.replies import REQUEST_FAILED
from bot.runtime.checked_clock import CheckedClock


def time_tracer(clock: CheckedClock) -> aiohttp.TraceConfig:
    """Returns an `http_trace` for discord.py that gives `clock` the time of every answer."""

    async def on_answer(
        _session: object, _context: object, end: aiohttp.TraceRequestEndParams
    ) -> None:
        headers = end.response.headers
        is_cached = "Age" in headers  # A cached download has the date of its first copy.
        if not is_cached and (date := parsedate_tz(headers.get("Date", ""))):
            clock.set_discord_time(mktime_tz(date))

    tracer = aiohttp.TraceConfig()
    tracer.on_request_end.append(on_answer)
    return tracer


async def recheck(clock: CheckedClock, client: discord.AutoShardedClient) -> None:
    """Asks Discord again if the clock looks wrong, as a right one does after a suspend."""
    if clock.problem():
        with suppress(OSError, *REQUEST_FAILED):
            await client.fetch_session_start_limits()
