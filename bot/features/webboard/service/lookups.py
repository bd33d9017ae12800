"""What the web board shows beyond the message board: the keys and the map."""

from asyncio import to_thread
from functools import partial

from cachetools import LRUCache

from bot.engine.route_map import RouteMap
from bot.features.play.rules.game import Game, Status
from bot.features.play.service.snapshots import Snapshots
from bot.features.play.store import puzzles
from bot.features.webboard.rules import AccessError, AccessFault, alphabet_of, map_at_par
from bot.features.words.store import blocked_words
from bot.runtime.context import Runtime

LETTERS_REMEMBERED = 100_000


class Lookups:
    def __init__(self, runtime: Runtime, snapshots: Snapshots) -> None:
        self._database = runtime.database
        self._snapshots = snapshots
        self._alphabets: LRUCache[str, list[str]] = LRUCache(LETTERS_REMEMBERED, getsizeof=len)

    async def alphabet(self, game: Game) -> list[str]:
        if (letters := self._alphabets.get(game.word_set)) is None:
            text = await self._database.read(lambda db: puzzles.word_set(db, game.word_set))
            letters = self._alphabets[game.word_set] = await to_thread(alphabet_of, text)
        return letters

    async def map(self, game: Game) -> RouteMap:
        if game.status is Status.PLAYING:
            raise AccessError(AccessFault.NOT_FINISHED)
        length = len(game.puzzle.start)
        blocked = await self._database.read(lambda db: blocked_words(db, game.server_id, length))
        if found := await self._snapshots.use(game.word_set, partial(map_at_par, game, blocked)):
            return found
        raise AccessError(AccessFault.NO_MAP)
