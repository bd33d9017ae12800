"""Keeping a relay playable, and taking a turn in it.

A search cannot run inside a transaction. So each change is worked out on one version of the relay,
and is worked out again if another has been stored meanwhile.
"""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import NamedTuple

from bot.db.session import Session
from bot.engine.tokens import cased_for
from bot.features.play.rules.requests import OpenPuzzleSearch
from bot.features.play.service.puzzles import PuzzleService
from bot.features.relay.rules import search
from bot.features.relay.rules.relay import (
    RELAY,
    RELAY_CHANNEL,
    News,
    Pair,
    Relay,
    Turn,
    Verdict,
    single_word,
    turn_refusal,
)
from bot.features.relay.store import players as parts
from bot.features.relay.store import relays
from bot.features.scores.rules.pulse import Activity
from bot.features.scores.store import pulse
from bot.features.servers.store import bans, players, servers
from bot.features.words.service.vocabularies import Vocabularies
from bot.runtime.context import Runtime

RECENT_WORDS = 300  # A new target is not among these, if the list allows.


class Outcome(NamedTuple):
    """`relay` is as the turn left it. `is_first` means that its player is new to this verdict.

    `is_buried` means that a message of the bot's, with an older word, stands below the turn.
    """

    verdict: Verdict
    word: str
    relay: Relay
    is_first: bool
    is_buried: bool = False


class RelayService:
    def __init__(
        self, runtime: Runtime, vocabularies: Vocabularies, puzzles: PuzzleService
    ) -> None:
        self._database = runtime.database
        self._clock = runtime.clock
        self._rng = runtime.rng
        self._vocabularies = vocabularies
        self._puzzles = puzzles

    async def current(self, server_id: int) -> Relay | None:
        """Returns the relay, after starting it or replacing its pair if the settings call for that.

        Returns None if it is off, or if the server's words make no pair.
        """
        while True:
            channel_id, relay = await self._database.read(
                lambda db: (
                    servers.settings(db, server_id)[RELAY_CHANNEL],
                    relays.load(db, server_id),
                )
            )
            if channel_id is None:
                return None
            relay = relay or Relay(server_id, channel_id)
            playable = partial(search.is_playable, relay.leg, relay.target, relay.language)
            if relay.run and await self._vocabularies.use(server_id, playable):
                return relay
            if (pair := await self._draw(relay, relay.word)) is None:
                return None
            await self._change(relay, partial(_replace_pair if relay.run else _begin_run, pair))

    async def take_turn(self, turn: Turn) -> Outcome | None:
        """Returns None for mere talk and for a banned member, and then stores nothing."""
        server_id, user_id = turn.player.server_id, turn.player.user_id

        def read(run: int, db: Session) -> tuple[bool, parts.Part, list[relays.Step]]:
            return (
                bans.is_banned(db, server_id, user_id),
                parts.part_of(db, server_id, user_id),
                relays.steps(db, server_id, run, most=2),
            )

        while relay := await self.current(server_id):
            is_banned, part, last_two = await self._database.read(partial(read, relay.run))
            typed = single_word(cased_for(relay.language, turn.text))
            if is_banned or typed is None or turn.id == relay.last_turn:
                return None
            judge = partial(search.judge, relay.leg, relay.target, typed)
            word, verdict = await self._vocabularies.use(server_id, judge)
            if verdict is None:
                return None
            before = last_two[0].word if len(last_two) == 2 else None
            before = before if before and len(before) == len(word) else None
            refusal = turn_refusal(relay, word, turn, before, bool(part.is_out))
            if refusal is Verdict.TOO_LATE or verdict is not Verdict.NOT_ONE_STEP:
                verdict = refusal or verdict
            has_rule = verdict not in (Verdict.STEP, Verdict.TARGET)
            is_first = has_rule and verdict not in part.rules_met.split()
            if not (verdict.is_accepted or is_first):
                return Outcome(verdict, word, relay, is_first)
            if after := await self._play(relay, turn, word, verdict, is_first):
                return Outcome(verdict, word, after, is_first, turn.id < relay.statement)
        return None

    async def start_afresh(self, server_id: int, run: int) -> None:
        """Begins a new run, unless that one has ended already."""
        while (relay := await self.current(server_id)) and relay.run == run:
            if (pair := await self._draw(relay, None)) is None:
                return
            await self._change(relay, partial(_begin_run, pair))

    async def _play(
        self, relay: Relay, turn: Turn, word: str, verdict: Verdict, is_first: bool
    ) -> Relay | None:
        is_last_step = verdict.is_accepted and relay.steps_left == 1
        pair = None
        if verdict is Verdict.TARGET or is_last_step:
            pair = await self._draw(relay, word if verdict is Verdict.TARGET else None)
            # With no other pair in the list, this one is climbed again.
            pair = pair or Pair(relay.leg[0], relay.target, relay.par, relay.language)

        def play(db: Session, relay: Relay, now: int) -> Relay:
            players.remember(db, turn.player, now)
            if verdict.is_accepted and relay.has_been_silent(turn.sent_at):
                parts.end_sitting_out(db, relay.server_id)
            parts.note_turn(db, turn.player, verdict, is_first)
            if not verdict.is_accepted:
                return relay
            pulse.count(db, relay.server_id, Activity.RELAY_TURN, now)
            relay = relay.after_step(word, turn)
            relays.add_step(db, relay, turn.player.user_id, verdict is Verdict.TARGET)
            if pair is None:
                return relay
            return (_go_on if verdict is Verdict.TARGET else _begin_run)(pair, db, relay, now)

        return await self._change(relay, play, turn.player.user_id)

    async def _change(
        self, seen: Relay, change: Callable[[Session, Relay, int], Relay], *people: int
    ) -> Relay | None:
        """Stores the change, or returns None if the relay is no longer the one that was seen."""

        def write(db: Session) -> Relay | None:
            stored, now = relays.load(db, seen.server_id), self._clock()
            if (stored.version if stored else 0) != seen.version:
                return None
            return relays.save(db, change(db, seen, now), now)

        first, *others = [*people, seen.server_id]
        return await self._database.write(write, first, *others)

    async def _draw(self, relay: Relay, start: str | None) -> Pair | None:
        server_id, rng = relay.server_id, Random(self._rng.getrandbits(128))
        asked = OpenPuzzleSearch(server_id, 0, self._clock())

        def prepare(db: Session) -> Callable[..., Pair | None]:
            used = {step.word for step in relays.steps(db, server_id, relay.run, RECENT_WORDS)}
            open_ones = self._puzzles.open_puzzles(db, asked)
            guarded = [each.puzzle for each in open_ones if each.mode != RELAY]
            return partial(search.next_pair, start, used, guarded, rng)

        return await self._vocabularies.use(server_id, await self._database.read(prepare))


def _begin_run(pair: Pair, db: Session, relay: Relay, now: int) -> Relay:
    parts.end_sitting_out(db, relay.server_id)
    relay = relay.next_run(pair)
    relays.add_step(db, relay, None)
    return relay


def _go_on(pair: Pair, db: Session, relay: Relay, now: int) -> Relay:
    """Sets the next target. It is from another word if none can follow the current one."""
    parts.end_sitting_out(db, relay.server_id)
    has_jumped, relay = pair.start != relay.word, relay.with_pair(pair)
    if has_jumped:
        relays.add_step(db, relay, None)
    return relay


def _replace_pair(pair: Pair, db: Session, relay: Relay, now: int) -> Relay:
    return _go_on(pair, db, relay, now).with_news(News.NEW_PAIR)
