"""The demo's clock, which runs with the real one and can be moved on to tomorrow."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

import simcord
from simcord.preview import Preview

from bot.db.database import NOBODY
from bot.db.session import Session
from bot.features.servers.rules.calendar import GRACE
from bot.features.servers.store import uptime
from bot.hosting.wiring import Features
from bot.runtime.clock import MINUTE

SECONDS_BETWEEN_TICKS = 0.2


class DemoClock:
    """Left alone, SimCord's clock stands still, and its page changes only after a press."""

    def __init__(
        self,
        env: simcord.Env,
        features: Features,
        server_id: int,
        play_day: Callable[[], Awaitable[None]],
    ) -> None:
        self.seconds_ahead = 0
        self._env = env
        self._features = features
        self._server_id = server_id
        self._play_day = play_day
        self._wants_tomorrow = False

    def ask_for_tomorrow(self) -> None:
        self._wants_tomorrow = True

    async def run(self, preview: Preview, turn: asyncio.Lock) -> None:
        """Runs until it is cancelled."""
        requests_shown = 0
        while True:
            async with turn:
                if self._wants_tomorrow:
                    self._wants_tomorrow = False
                    await self._go_to_tomorrow()
                await self._catch_up()
                if requests_shown != (requests := len(self._env.http_requests)):
                    with suppress(TimeoutError, simcord.SetupError):
                        await preview.refresh()
                        requests_shown = requests
            await asyncio.sleep(SECONDS_BETWEEN_TICKS)

    async def tick_during_actions(self, turn: asyncio.Lock) -> None:
        """A command that waits out a pause, as a relay's turn does, needs the time to pass.

        The steps are small, so that a stalled machine does not expire an interaction.
        """
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_TICKS)
            if turn.locked():
                self._env.backend.clock.advance(min(self._seconds_behind(), SECONDS_BETWEEN_TICKS))

    def _seconds_behind(self) -> float:
        return max(0, (datetime.now(UTC) - self._env.now()).total_seconds() + self.seconds_ahead)

    async def _catch_up(self) -> None:
        self._env.backend.clock.advance(self._seconds_behind())
        with suppress(TimeoutError, simcord.SetupError):  # Slow work, or the page has closed.
            await self._env.settle()

    async def _go_to_tomorrow(self) -> None:
        """The samples play as soon as the daily is posted. The recap is final an hour later."""
        today = await self._features.play.puzzles.today(self._server_id)
        await self._skip_to(today.day.ends_at + MINUTE)
        await self._play_day()
        await self._skip_to(today.day.ends_at + GRACE + MINUTE)

    async def _skip_to(self, moment: int) -> None:
        now = self._features.runtime.clock()
        await self._features.runtime.database.write(partial(self._bridge, now, moment), NOBODY)
        self.seconds_ahead += moment - now
        await self._catch_up()

    def _bridge(self, start: int, end: int, db: Session) -> None:
        """Keeps the time skipped from counting as an outage, and from expiring the board's link."""
        db.run("UPDATE web_sessions SET expires_at = expires_at + :skipped", skipped=end - start)
        for moment in range(start, end, MINUTE):
            uptime.beat(db, self._features.runtime.shards, moment)
