"""What the bot says about a relay, and the job that says it."""

import logging
from collections.abc import Awaitable, Callable, Sequence, Set
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from bot.db.session import Session
from bot.engine.words import MASK
from bot.features.relay.rules.relay import RELAY_CHANNEL, News, Relay
from bot.features.relay.rules.search import not_to_be_shown
from bot.features.relay.service.relays import RelayService
from bot.features.relay.store import players, relays
from bot.features.relay.store.players import Leader, Part
from bot.features.relay.store.relays import Step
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


class Speaker(NamedTuple):
    """`post` sends the statement of a relay and returns its ID, and `correct` edits one."""

    sum_up: Callable[[Relay, Run, Job], Awaitable[None]]
    post: Callable[[Relay], Awaitable[int]]
    correct: Callable[[Relay, int], Awaitable[None]]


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

    async def note_return(self, server_id: int, last_message_id: int | None) -> None:
        """Has the word restated after downtime, unless the bot's statement is still the last."""

        def note(db: Session) -> None:
            relay, now = relays.load(db, server_id), self._clock()
            if relay is None:
                relays.announce(db, server_id, now)
            elif relay.statement != last_message_id:
                relays.save(db, relay.with_news(News.BACK), now)

        await self._database.write(note, server_id)

    async def announce(self, speaker: Speaker, job: Job) -> None:
        """The job that states the relay as it is now, with whatever news has piled up."""
        relay = await self._service.current(job.key.server_id)
        if relay is None or not relay.news:
            return
        try:
            if News.RUN_ENDED in relay.news:
                await speaker.sum_up(relay, await self._last_run(relay), job)
                relay = await self._note_said(relay, {News.RUN_ENDED})
            message_id = await speaker.post(relay)
            latest = await self._note_said(relay, relay.news, message_id)
            # A turn that was typed above the statement has been accepted while that was on its way.
            if relay.last_turn < latest.last_turn < message_id:
                await speaker.correct(replace(latest, news=relay.news), message_id)
        except RefusedError as refusal:  # The news waits, and the settings page says why.
            log.warning("Cannot speak in the relay of %d: %s", relay.server_id, refusal.problem)

    async def _note_said(self, told: Relay, news: Set[News], message_id: int = 0) -> Relay:
        """A new target or run that came meanwhile is news again, whatever was said of the last."""

        def note(db: Session) -> Relay:
            relay = relays.load(db, told.server_id) or told
            is_same = (relay.run, relay.target) == (told.run, told.target)
            left = relay.news - news if is_same else relay.news - (news & {News.RECORD, News.BACK})
            if relay.run == told.run:
                left -= news & {News.RUN_ENDED, News.NEW_RUN}
            said = replace(relay, news=left, statement=message_id or relay.statement)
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
        find = partial(not_to_be_shown, {step.word for step in steps})
        hidden = await self._vocabularies.use(server_id, find)
        shown = [s._replace(word=MASK * len(s.word)) if s.word in hidden else s for s in steps]
        return Run(run, relay.last_words, relay.last_targets, shown, leaders)

    async def _follow_change(self, server_id: int | None) -> None:
        """Has the job look at a relay whose channel, language or words may have changed."""
        if server_id is None or not self._shards.serves(server_id):
            return
        if (await self._database.read(lambda db: servers.settings(db, server_id)))[RELAY_CHANNEL]:
            await self._database.write(
                lambda db: relays.announce(db, server_id, self._clock()), server_id
            )
