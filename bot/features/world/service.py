"""Drawing and opening the world daily, guarding it, and gathering its figures."""

import asyncio
from collections.abc import Iterator

from bot.db.database import NOBODY
from bot.db.session import Session
from bot.engine.words import ENGLISH
from bot.features.play.rules.game import Game, OpenPuzzle, Status
from bot.features.play.rules.requests import OpenPuzzleSearch
from bot.features.play.service.boards import Board, BoardService
from bot.features.play.service.lobby import only_game
from bot.features.play.service.puzzles import PuzzleService
from bot.features.play.store import games
from bot.features.scores.rules.streaks import streak_of
from bot.features.servers.rules.calendar import Day
from bot.features.servers.store import uptime
from bot.features.words.store import language_of_words
from bot.features.world import store
from bot.features.world.rules import (
    WORLD_DAILY,
    WorldPuzzle,
    WorldView,
    day_at,
    day_numbered,
    excused_numbers,
)
from bot.runtime.context import Runtime


class WorldService:
    def __init__(self, runtime: Runtime, puzzles: PuzzleService, boards: BoardService) -> None:
        self._database = runtime.database
        self._clock = runtime.clock
        self._puzzles = puzzles
        self._boards = boards
        self._drawing = asyncio.Lock()

    async def open(self, user_id: int, opened_in: int | None, language: str = ENGLISH) -> Board:
        """Opens the player's game of today's puzzle. The write locks no server."""
        today = await self._today(language)

        def resume_or_begin(db: Session) -> Board:
            now, closes_at = self._clock(), day_numbered(today.number).closes_at
            game = only_game(db, today.puzzle_id, user_id, WORLD_DAILY, closes_at)
            return self._boards.open(db, game, opened_in, now)

        return await self._boards.with_review(await self._database.write(resume_or_begin, user_id))

    async def view(self, game: Game) -> WorldView:
        return await self._database.read(lambda db: _view(db, game, self._clock()))

    async def _today(self, language: str) -> WorldPuzzle:
        day, read = day_at(self._clock()), self._database.read
        if published := await read(lambda db: store.puzzle(db, language, day.number)):
            return published
        async with self._drawing:  # Players who arrive together share one draw.
            if published := await read(lambda db: store.puzzle(db, language, day.number)):
                return published
            earlier = await read(lambda db: store.ladders_before(db, language, day.number))
            drawn = await self._puzzles.draw_in_series(language, day.date, earlier)
            return await self._database.write(
                lambda db: store.publish(db, day.number, drawn), NOBODY
            )


def _view(db: Session, game: Game, now: int) -> WorldView:
    day, today = day_numbered(store.number_of(db, game)), day_at(now)
    previous = _previous_game(db, day, game, now)
    if game.status is Status.PLAYING:
        return WorldView(day, day == today, previous)
    results = store.results_of(db, game.user_id)
    solved = sorted({number for number, status in results if status == Status.SOLVED})
    given_up = sorted({number for number, _status in results}.difference(solved))
    excused = excused_numbers(uptime.outages_of(db, games.NO_SERVER, now))
    streak = streak_of(solved, excused, given_up).current(today.last_closed(now), excused)
    return WorldView(day, day == today, previous, streak, store.tally(db, game.puzzle_id))


def _previous_game(db: Session, day: Day, later: Game, now: int) -> Game | None:
    is_open = now < day.previous_closes_at
    puzzle = store.puzzle(db, later.language, day.number - 1) if is_open else None
    game = games.latest(db, puzzle.puzzle_id, later.user_id, WORLD_DAILY) if puzzle else None
    return game if game and game.is_playable(now) else None


def open_world_dailies(db: Session, search: OpenPuzzleSearch) -> Iterator[OpenPuzzle]:
    """Only the puzzles in the language of the asker's words can be given away."""
    today = day_at(search.now)
    first = today.last_closed(search.now) + 1
    for number, puzzle_id, puzzle in store.puzzles_between(db, first, today.number):
        is_match = search.match(puzzle.start, puzzle.end)
        if is_match and puzzle.language == language_of_words(db, search.server_id):
            yield OpenPuzzle(
                WORLD_DAILY,
                number,
                None,
                puzzle_id,
                puzzle,
                day_numbered(number).closes_at,
                is_unfinished=not games.has_finished(db, puzzle_id, search.user_id, WORLD_DAILY),
                is_current=number == today.number,
            )
