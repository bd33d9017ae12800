"""Drawing and publishing puzzles, and finding those that are open."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple, TypeVar

from bot.db.session import Session
from bot.engine.puzzles import DEFAULT_LENGTH, LENGTHS, PuzzlePool
from bot.features.play.rules.errors import PlayError, PlayFault
from bot.features.play.rules.game import Daily, Mode, OpenPuzzle, Status
from bot.features.play.store import dailies, games, puzzles
from bot.features.servers.service import catch_up
from bot.features.servers.store import days, servers
from bot.features.words.rules.vocabulary import Vocabulary
from bot.features.words.service.vocabularies import Vocabularies
from bot.runtime.clock import DAY
from bot.runtime.context import Runtime

T = TypeVar("T")

# Someone counts as playing in a server for this long after their last game there.
PLAYS_THERE_FOR = 30 * DAY


class OpenPuzzleSearch(NamedTuple):
    """Asks for the open puzzles of a server and of a user, whose start and end `match`."""

    server_id: int | None
    user_id: int
    now: int
    match: Callable[[str, str], bool] = lambda start, end: True


OpenPuzzleSource = Callable[[Session, OpenPuzzleSearch], Iterable[OpenPuzzle]]


class PuzzleService:
    """Draws puzzles. Finding a pool can take seconds, so that is done before the transaction."""

    def __init__(self, runtime: Runtime, vocabularies: Vocabularies) -> None:
        self.open_puzzle_sources: list[OpenPuzzleSource] = [_open_dailies]
        self._database = runtime.database
        self._clock = runtime.clock
        self._rng = runtime.rng
        self._vocabularies = vocabularies

    async def today(self, server_id: int) -> Daily:
        """Returns today's puzzle, drawing it if nobody has asked yet."""
        published = await self._database.read(
            lambda db: dailies.current_daily(db, server_id, self._clock())
        )
        if published:
            return published
        pool = await self.daily_pool(server_id)
        return await self._database.write(lambda db: self._publish(db, server_id, pool))

    async def write_with_today(self, server_id: int, work: Callable[[Session, Daily, int], T]) -> T:
        """Runs a transaction that is given today's puzzle and the time."""

        def if_published(db: Session) -> T | None:
            now = self._clock()
            today = dailies.current_daily(db, server_id, now)
            return work(db, today, now) if today else None

        if (outcome := await self._database.write(if_published)) is not None:
            return outcome
        pool = await self.daily_pool(server_id)
        return await self._database.write(
            lambda db: work(db, self._publish(db, server_id, pool), self._clock())
        )

    async def daily_pool(self, server_id: int) -> PuzzlePool:
        settings = await self._database.read(lambda db: servers.settings(db, server_id))
        return await self._vocabularies.use(
            server_id, lambda words: words.playable_pool(settings.length).indexed()
        )

    async def practice_pool(self, server_id: int | None, length: int | None) -> PuzzlePool:
        """Returns the pool for `length`, or if None the default or the nearest with puzzles."""
        wanted = DEFAULT_LENGTH if length is None else length
        if wanted not in LENGTHS:
            raise PlayError(PlayFault.BAD_LENGTH)

        def choose(words: Vocabulary) -> PuzzlePool:
            pool = words.playable_pool(wanted)
            if length is not None and pool.length != length:
                raise PlayError(PlayFault.NO_PUZZLE_OF_LENGTH, length, pool.length)
            return pool.indexed()

        return await self._vocabularies.use(server_id, choose)

    def draw_casual(
        self,
        db: Session,
        pool: PuzzlePool,
        server_id: int | None,
        par: int | None,
        user_ids: Collection[int],
    ) -> int:
        """Draws and stores an unranked puzzle for these players, and returns its ID."""
        searches = [OpenPuzzleSearch(server_id, user_id, self._clock()) for user_id in user_ids]
        guarded = [each.puzzle for search in searches for each in self.open_puzzles(db, search)]
        seen = {pair for user_id in user_ids for pair in puzzles.seen_by(db, user_id)}
        puzzle = pool.draw_casual(par, guarded, seen, self._rng)
        if puzzle is None:
            raise PlayError(PlayFault.ALL_PUZZLES_GUARDED)
        return puzzles.store(db, puzzle, pool.words, server_id)

    def open_puzzles(self, db: Session, search: OpenPuzzleSearch) -> list[OpenPuzzle]:
        return [each for source in self.open_puzzle_sources for each in source(db, search)]

    def _publish(self, db: Session, server_id: int, pool: PuzzlePool) -> Daily:
        now = self._clock()
        if published := dailies.current_daily(db, server_id, now):
            return published
        day = catch_up(db, server_id, now)
        if day is None:
            servers.ensure(db, server_id)
            day = servers.settings(db, server_id).schedule.first_day(now)
            days.save(db, server_id, [day])
        puzzle = pool.draw_daily(day.date, dailies.used_pairs(db, server_id), self._rng)
        return dailies.publish(db, server_id, day, puzzle, pool.words)


def _open_dailies(db: Session, search: OpenPuzzleSearch) -> Iterator[OpenPuzzle]:
    server_id, user_id, now, match = search
    for row in dailies.still_open(db, server_id, user_id, now - PLAYS_THERE_FOR, now):
        if match(row["start_word"], row["end_word"]):
            daily = dailies.daily_from(row)
            if game := games.latest(db, daily.puzzle_id, user_id, Mode.DAILY):
                is_unfinished = game.status is Status.PLAYING
            else:
                is_unfinished = not games.was_erased(db, daily.puzzle_id, user_id)
            yield OpenPuzzle(daily, daily.day.closes_at, is_unfinished, now < daily.day.ends_at)
