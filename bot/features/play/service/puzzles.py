"""Drawing and publishing puzzles, and finding those that are open."""

import asyncio
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import date
from functools import partial
from random import Random
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.db.session import Session
from bot.engine.puzzles.pool import DEFAULT_LENGTH, LENGTHS, Puzzle
from bot.engine.query import Query
from bot.engine.spoilers import touches
from bot.engine.words import ENGLISH
from bot.errors import NoPuzzleError
from bot.features.play.rules.drawing import (
    CLUED_GAMES_REMEMBERED,
    CLUED_LENGTH,
    USUAL_CLUED_PAR,
    CasualDraw,
    Drawn,
    DrawnDaily,
    Plan,
    PlanFault,
    chosen_pair,
    draw_as_planned,
    draw_daily,
    not_listed,
)
from bot.features.play.rules.errors import PlayError, PlayFault
from bot.features.play.rules.game import Daily, Ladder, OpenPuzzle
from bot.features.play.rules.modes import DAILY
from bot.features.play.rules.requests import OpenPuzzleSearch
from bot.features.play.service.modes import Modes
from bot.features.play.store import dailies, games, puzzles
from bot.features.servers.rules.members import Player
from bot.features.servers.service.calendar import catch_up
from bot.features.servers.store import days, servers
from bot.features.words.rules.settings import LENGTH
from bot.features.words.rules.vocabulary import Vocabulary
from bot.features.words.service.vocabularies import SECONDS_TO_FIND_PUZZLES, Vocabularies
from bot.runtime.clock import DAY
from bot.runtime.context import Runtime
from bot.sources.languages import clues

T = TypeVar("T")

# Someone counts as playing in a server for this long after their last game there.
PLAYS_THERE_FOR = 30 * DAY


class PuzzleService:
    """A draw can take seconds, so it is made before the transaction that stores its puzzle."""

    # These are set in hosting/hooks.py.
    plan_for: Callable[[Session, int, date], Plan | None]
    after_publishing: Callable[[Session, Daily, PlanFault | None, int], None]

    def __init__(self, runtime: Runtime, vocabularies: Vocabularies, modes: Modes) -> None:
        self._modes = modes
        self._database = runtime.database
        self._clock = runtime.clock
        self._rng = runtime.rng
        self._vocabularies = vocabularies
        self._drawing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def today(self, server_id: int) -> Daily:
        """Returns today's puzzle, drawing it if nobody has asked yet."""
        async with self._drawing.setdefault(server_id, asyncio.Lock()):  # A crowd shares one draw.
            published = await self._database.read(
                lambda db: dailies.current_daily(db, server_id, self._clock())
            )
            while published is None:
                drawn = await self._draw_daily(server_id)
                publish = partial(self._publish, server_id, drawn)
                published = await self._database.write(publish, server_id)
            return published

    async def write_with_today(self, player: Player, work: Callable[[Session, Daily, int], T]) -> T:
        """Runs a transaction that is given today's puzzle and the time."""
        user_id, server_id = player.user_id, player.server_id

        def if_published(db: Session) -> T | None:
            now = self._clock()
            today = dailies.current_daily(db, server_id, now)
            return work(db, today, now) if today else None

        while (outcome := await self._database.write(if_published, user_id, server_id)) is None:
            await self.today(server_id)
        return outcome

    async def draw_practice(
        self,
        draw: Callable[[CasualDraw, Vocabulary], T],
        server_id: int | None,
        user_id: int,
        language: str | None,
        length: int | None = None,
        par: int | None = None,
    ) -> T:
        """With no `length`, it has the usual one or the nearest that the server's words allow.

        `language` chooses built-in words, for a place that has no settings.
        """
        if length is not None and length not in LENGTHS:
            raise PlayError(PlayFault.BAD_LENGTH)
        asked = await self._casual(
            server_id, [user_id], length or DEFAULT_LENGTH, par, is_length_exact=bool(length)
        )
        if language:
            return await self._vocabularies.use_built_in(language, partial(draw, asked))
        return await self._draw(server_id, partial(draw, asked))

    async def draw_clued(self, server_id: int | None, user_id: int, par: int | None) -> Drawn:
        asked = await self._casual(server_id, [user_id], CLUED_LENGTH, par or USUAL_CLUED_PAR)
        clued = frozenset(await asyncio.to_thread(clues))
        recent = await self._database.read(
            lambda db: puzzles.words_clued_for(db, user_id, CLUED_GAMES_REMEMBERED)
        )
        if await self._vocabularies.language(server_id) != ENGLISH:
            server_id = None  # The clues are English, and so must the words be.
        try:
            return await self._draw(server_id, partial(asked.draw_with_clues, clued, recent))
        except NoPuzzleError:
            if par:
                raise
            raise PlayError(PlayFault.NO_CLUES) from None

    async def unlisted(self, server_id: int, words: frozenset[str]) -> frozenset[str]:
        return await self._vocabularies.use(server_id, partial(not_listed, words))

    async def try_pair(self, server_id: int, start: str, end: str) -> Puzzle:
        """Makes a puzzle that is not to be played yet, so that nothing can be given away."""
        return (await self._draw(server_id, partial(chosen_pair, start, end, False))).puzzle

    async def of_pair(
        self, server_id: int | None, user_id: int, start: str, end: str, is_public: bool = False
    ) -> Drawn:
        """It refuses even a finisher, since a game has hints and a map, and may be shared."""
        drawn = await self._draw(server_id, partial(chosen_pair, start, end, is_public))
        spoils = partial(touches, Query(drawn.puzzle.start, drawn.puzzle.end))
        search = OpenPuzzleSearch(server_id, user_id, self._clock(), spoils)
        if await self._database.read(lambda db: self.open_puzzles(db, search)):
            raise PlayError(PlayFault.PAIR_IS_GUARDED)
        return drawn

    async def draw_in_series(self, language: str, day: date, earlier: Sequence[Ladder]) -> Drawn:
        """Draws the next of a series of dailies that belongs to no server."""
        draw = partial(draw_daily, DEFAULT_LENGTH, day, earlier, self._new_rng())
        return await self._vocabularies.use_built_in(language, draw)

    async def draw_like_the_daily(self, server_id: int, user_ids: Collection[int]) -> Drawn:
        """Draws an unranked puzzle for several players, of the length that the daily has."""
        await self.today(server_id)  # So that the draw steers clear of it.
        settings = await self._database.read(lambda db: servers.settings(db, server_id))
        asked = await self._casual(server_id, user_ids, settings[LENGTH])
        return await self._draw(server_id, asked.draw)

    async def draw_several(self, server_id: int, user_id: int, pars: Sequence[int]) -> list[Drawn]:
        await self.today(server_id)  # So that the draw steers clear of it.
        asked = await self._casual(server_id, [user_id], DEFAULT_LENGTH)
        return await self._draw(server_id, partial(asked.draw_several, pars))

    def open_puzzles(self, db: Session, search: OpenPuzzleSearch) -> list[OpenPuzzle]:
        return [each for mode in self._modes.values() for each in mode.open_puzzles(db, search)]

    async def _draw_daily(self, server_id: int) -> DrawnDaily:
        now, rng = self._clock(), self._new_rng()

        def prepare(db: Session) -> Callable[[Vocabulary], DrawnDaily]:
            settings = servers.settings(db, server_id)
            day = settings.schedule.day_at(now, days.latest(db, server_id))
            earlier = dailies.ladders(db, server_id)
            draw = partial(draw_daily, settings[LENGTH], day.date, earlier, rng)
            return partial(draw_as_planned, self.plan_for(db, server_id, day.date), draw)

        return await self._draw(server_id, await self._database.read(prepare))

    async def _draw(self, server_id: int | None, draw: Callable[[Vocabulary], T]) -> T:
        return await self._vocabularies.use(server_id, draw, seconds=SECONDS_TO_FIND_PUZZLES)

    async def _casual(
        self,
        server_id: int | None,
        user_ids: Collection[int],
        length: int,
        par: int | None = None,
        is_length_exact: bool = False,
    ) -> CasualDraw:
        searches = [OpenPuzzleSearch(server_id, user_id, self._clock()) for user_id in user_ids]
        rng = self._new_rng()

        def prepare(db: Session) -> CasualDraw:
            guarded = [each.puzzle for search in searches for each in self.open_puzzles(db, search)]
            seen = {pair for user_id in user_ids for pair in puzzles.seen_by(db, user_id)}
            return CasualDraw(length, is_length_exact, par, guarded, seen, rng)

        return await self._database.read(prepare)

    def _new_rng(self) -> Random:
        """A worker needs a source of its own, which can be pickled."""
        return Random(self._rng.getrandbits(128))

    def _publish(self, server_id: int, daily: DrawnDaily, db: Session) -> Daily | None:
        """Returns None if the day, or its plan, has changed during the draw."""
        now = self._clock()
        if published := dailies.current_daily(db, server_id, now):
            return published
        day = catch_up(db, server_id, now)
        if day is None:
            servers.ensure(db, server_id)
            day = servers.settings(db, server_id).schedule.first_day(now)
            days.save(db, server_id, [day])
        if daily.plan != self.plan_for(db, server_id, day.date):
            return None
        published = dailies.publish(db, server_id, day, *daily.drawn, daily.title)
        self.after_publishing(db, published, daily.fault, now)
        return published


def open_dailies(db: Session, search: OpenPuzzleSearch) -> Iterator[OpenPuzzle]:
    server_id, user_id, now, match = search
    for row in dailies.still_open(db, server_id, user_id, now - PLAYS_THERE_FOR, now):
        if match(row["start_word"], row["end_word"]):
            daily = dailies.daily_from(row)
            yield OpenPuzzle(
                DAILY,
                daily.day.number,
                daily.server_id,
                daily.puzzle_id,
                daily.puzzle,
                daily.day.closes_at,
                is_unfinished=not games.has_finished(db, daily.puzzle_id, user_id, DAILY),
                is_current=now < daily.day.ends_at,
            )
