"""Judging each channel's turns one at a time, in Discord's order, and answering each."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Set
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

import discord

from bot.chat.client import WordLadderBot
from bot.chat.layout import as_message
from bot.chat.permissions import bot_may_send
from bot.chat.poster import MAY_PASS
from bot.db.errors import StorageError
from bot.errors import InputError
from bot.features.relay.chat.messages import REACTIONS, answer_to_turn
from bot.features.relay.rules.relay import Turn
from bot.features.relay.service.news import RelayNews
from bot.features.relay.service.relays import Outcome, RelayService
from bot.locales import set_language
from bot.runtime.clock import WrongClockError
from bot.runtime.delivery import RefusedError
from bot.runtime.rate import RateLimit
from bot.runtime.workers import BusyError

log = logging.getLogger(__name__)
T = TypeVar("T")

# Discord may deliver two messages out of order, so the first waits this long for any before it.
SECONDS_TO_GATHER = 0.2
# Discord is reported to allow a channel about 4 reactions a second, and 5 messages in 5 seconds.
SECONDS_PER_REACTION, SECONDS_PER_ANSWER = 0.3, 1.5
SECONDS_TO_REACT = 5
MOST_WAITING, MOST_WAITING_EACH = 20, 2

Channel = discord.TextChannel | discord.Thread
_EXPECTED_ERRORS = (StorageError, BusyError, InputError, WrongClockError)


@dataclass(order=True, slots=True)
class _Waiting:
    """A command's turn has no `message`, and its outcome is handed to `judged`."""

    turn: Turn
    message: discord.Message | None = field(compare=False, default=None)
    judged: asyncio.Future[Outcome | None] | None = field(compare=False, default=None)
    is_changed: bool = field(compare=False, default=False)


class Turns:
    """A turn is answered before the next is judged, so the channel is at most one behind."""

    def __init__(self, bot: WordLadderBot, relays: RelayService, news: RelayNews) -> None:
        self._bot = bot
        self._relays = relays
        self._news = news
        self._queues: dict[int, list[_Waiting]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._refusals = RateLimit(most=5, seconds=10)

    def add_message(self, turn: Turn, message: discord.Message) -> None:
        """In a flood the turn is dropped: it gets no reaction, and does not count."""
        self._add(_Waiting(turn, message))

    async def take(self, turn: Turn) -> Outcome | None:
        judged: asyncio.Future[Outcome | None] = asyncio.get_running_loop().create_future()
        if not self._add(_Waiting(turn, judged=judged)):
            raise BusyError
        return await judged

    def note_changed(self, server_id: int, message_ids: Set[int]) -> None:
        """A turn that is edited or deleted as it waits is judged as it was first typed."""
        for waiting in self._queues.get(server_id, []):
            waiting.is_changed |= waiting.turn.id in message_ids

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _add(self, waiting: _Waiting) -> bool:
        player = waiting.turn.player
        queue = self._queues.get(player.server_id, [])
        own = sum(each.turn.player.user_id == player.user_id for each in queue)
        is_flooding = own >= MOST_WAITING_EACH or self._refusals.is_spent(player.user_id)
        if is_flooding or len(queue) >= MOST_WAITING:
            return False
        queue.append(waiting)
        if player.server_id not in self._queues:
            self._queues[player.server_id] = queue
            self._tasks.add(
                task := asyncio.create_task(self._work_through(player.server_id, queue))
            )
            task.add_done_callback(self._tasks.discard)
        return True

    async def _work_through(self, server_id: int, queue: list[_Waiting]) -> None:
        try:
            await set_language(None, self._bot.language_in(server_id))
            await asyncio.sleep(SECONDS_TO_GATHER)
            while queue:
                first, pause = min(queue), 0.0
                try:
                    pause = await self._judge(first)
                except _EXPECTED_ERRORS as error:
                    log.warning("A turn in the relay of %d was not judged: %r", server_id, error)
                except Exception:  # The turns behind it must go on.
                    log.exception("Failed in judging a turn in the relay of %d", server_id)
                queue.remove(first)
                await asyncio.sleep(pause)
        finally:
            del self._queues[server_id]

    async def _judge(self, waiting: _Waiting) -> float:
        """Returns the seconds to wait before the next turn."""
        turn, judged = waiting.turn, waiting.judged
        try:
            outcome = await self._relays.take_turn(turn)
        except Exception as error:
            if judged is None:
                raise
            if not judged.done():
                judged.set_exception(error)
            return 0
        if outcome and not outcome.verdict.is_accepted:
            self._refusals.spend(turn.player.user_id)
        if judged and not judged.done():
            judged.set_result(outcome)
        elif outcome and waiting.message:
            return await self._answer(waiting, waiting.message, outcome)
        return 0

    async def _answer(self, waiting: _Waiting, message: discord.Message, outcome: Outcome) -> float:
        channel = message.channel
        assert isinstance(channel, Channel)
        granted = channel.permissions_for(channel.guild.me)

        async def react() -> bool:
            await message.add_reaction(REACTIONS[outcome.verdict])
            return True

        may_react = granted.add_reactions and granted.read_message_history
        has_reacted = may_react and await self._try("react", channel, react)
        if (outcome.is_first or not has_reacted) and bot_may_send(channel):
            reference = message.to_reference(fail_if_not_exists=False)
            options = {"reference": reference} if granted.read_message_history else {}
            answer = partial(channel.send, **as_message(answer_to_turn(outcome)), **options)
            sent = await self._try("send", channel, answer)
            if sent and channel.id == outcome.relay.channel_id:
                await self._news.note_said(outcome.relay, sent.id)
                return SECONDS_PER_ANSWER
        is_word_clear = has_reacted and not (waiting.is_changed or outcome.is_buried)
        if outcome.verdict.is_accepted and not is_word_clear:
            await self._news.restate(outcome.relay.server_id)
        return SECONDS_PER_REACTION

    async def _try(
        self, action: str, channel: Channel, request: Callable[[], Awaitable[T]]
    ) -> T | None:
        if not self._bot.refusals.was_refused(action, channel.id):
            with suppress(RefusedError, *MAY_PASS):
                async with asyncio.timeout(SECONDS_TO_REACT), self._bot.poster.request():
                    with self._bot.refusals.noting(action, channel.id):
                        return await request()
        return None
