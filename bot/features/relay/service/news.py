"""What the bot says about a relay, and the job that says it.

What is still to be said is stored with each turn. One job says it all, with the latest word.
"""

import logging
from collections.abc import Awaitable, Callable, Sequence, Set
from dataclasses import dataclass, replace
from functools import partial

from bot.db.session import Session
from bot.engine.words import MASK
from bot.features.relay.rules.relay import RELAY_CHANNEL, News, Relay
from bot.features.relay.rules.search import hidden_words
from bot.features.relay.service.relays import RelayService
from bot.features.relay.store import players, relays
from bot.features.relay.store.players import Leader, Part
from bot.features.relay.store.relays import Step
from bot.features.servers.rules.settings import SettingsChange
from bot.features.servers.service.settings import SETTINGS_CHANGED
from bot.features.servers.store import servers
from bot.features.words.service.vocabularies import WORDS_CHANGED, Vocabularies
from bot.runtime.context import Runtime
from bot.runtime.delivery import RefusedError
from bot.runtime.jobs import Job
from bot.runtime.refresher import Refresher

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Run:
    """A run that has ended. Its rude words, and any since blocked, are masked."""

    number: int
    words: int
    targets: int
    steps: Sequence[Step]
    leaders: Sequence[Leader]


SendSummary = Callable[[Relay, Run, Job], Awaitable[None]]
SendStatement = Callable[[Relay], Awaitable[int]]  # Returns the message's ID.


class RelayNews:
    def __init__(self, runtime: Runtime, service: RelayService, vocabularies: Vocabularies) -> None:
        self._database = runtime.database
        self._clock = runtime.clock
        self._shards = runtime.shards
        self._service = service
        self._vocabularies = vocabularies
        Refresher(runtime.database, self._follow_change, SETTINGS_CHANGED, WORDS_CHANGED)

    async def leaders(self, server_id: int) -> list[Leader]:
        return await self._database.read(lambda db: players.leaders(db, server_id))

    async def part_of(self, server_id: int, user_id: int) -> Part:
        return await self._database.read(lambda db: players.part_of(db, server_id, user_id))

    def follow_channel(self, db: Session, change: SettingsChange, now: int) -> None:
        """States the word wherever the relay is moved to, or is turned on again."""
        channel_id = change.settings[RELAY_CHANNEL]
        relay = relays.load(db, change.settings.server_id)
        if relay and channel_id and RELAY_CHANNEL in change.changes:
            moved = replace(relay, channel_id=channel_id)
            is_told_anyway = News.NEW_RUN in relay.news
            relays.save(db, moved if is_told_anyway else moved.with_news(News.OPENED), now)

    async def restate(self, server_id: int) -> None:
        def note(db: Session) -> None:
            if relay := relays.load(db, server_id):
                relays.save(db, relay.with_news(News.RESTATED), self._clock())

        await self._database.write(note, server_id)

    async def note_changed(self, server_id: int, message_ids: Set[int]) -> None:
        """Restates the word if the latest message that shows it is edited or deleted."""
        relay = await self._database.read(lambda db: relays.load(db, server_id))
        if relay and max(relay.last_turn, relay.statement) in message_ids:
            await self.restate(server_id)

    async def note_return(self, server_id: int, last_message_id: int | None) -> None:
        """Restates the word after downtime, unless the bot's statement is still the last."""

        def note(db: Session) -> None:
            relay, now = relays.load(db, server_id), self._clock()
            if relay is None:
                relays.announce(db, server_id, now)
            elif relay.statement != last_message_id:
                relays.save(db, relay.with_news(News.BACK), now)

        await self._database.write(note, server_id)

    async def announce(
        self, send_summary: SendSummary, send_statement: SendStatement, job: Job
    ) -> None:
        """The job that states the relay as it is now, with whatever news has piled up."""
        relay = await self._service.current(job.key.server_id)
        if relay is None or not relay.news:
            return
        try:
            if News.RUN_ENDED in relay.news:
                await send_summary(relay, await self._last_run(relay), job)
                relay = await self.note_said(relay, news={News.RUN_ENDED})
            await self.note_said(relay, await send_statement(relay), relay.news)
        except RefusedError as refusal:  # The news waits, and the settings page says why.
            log.warning("Cannot post in the relay of %d: %s", relay.server_id, refusal.problem)

    async def note_said(
        self, told: Relay, message_id: int = 0, news: Set[News] = frozenset()
    ) -> Relay:
        """Records a message that showed the relay as `told`, and the news that it gave.

        If the target or the run has changed since, its news is kept for the next message.
        """

        def note(db: Session) -> Relay:
            relay = relays.load(db, told.server_id) or told
            is_same = (relay.run, relay.target) == (told.run, told.target)
            left = relay.news - news if is_same else relay.news - (news & {News.RECORD, News.BACK})
            if relay.run == told.run:
                left -= news & {News.RUN_ENDED, News.NEW_RUN}
            has_buried_a_turn = told.last_turn < relay.last_turn < message_id
            if has_buried_a_turn or relay.channel_id != told.channel_id:
                left |= {News.RESTATED}
            said = replace(relay, news=left, statement=max(message_id, relay.statement))
            return relays.save(db, said, self._clock())

        return await self._database.write(note, told.server_id)

    async def _last_run(self, relay: Relay) -> Run:
        server_id, run = relay.server_id, relay.run - 1
        steps, leaders = await self._database.read(
            lambda db: (
                relays.steps(db, server_id, run),
                players.leaders_of_run(db, server_id, run),
            )
        )
        find = partial(hidden_words, {step.word for step in steps})
        hidden = await self._vocabularies.use(server_id, find)
        shown = [s._replace(word=MASK * len(s.word)) if s.word in hidden else s for s in steps]
        return Run(run, relay.last_words, relay.last_targets, shown, leaders)

    async def _follow_change(self, server_id: int | None) -> None:
        """Schedules the job for a relay whose channel, language or words may have changed."""
        if server_id is None or not self._shards.serves(server_id):
            return
        if (await self._database.read(lambda db: servers.settings(db, server_id)))[RELAY_CHANNEL]:
            await self._database.write(
                lambda db: relays.announce(db, server_id, self._clock()), server_id
            )
