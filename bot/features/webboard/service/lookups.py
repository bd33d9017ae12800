"""What the web board shows beyond the message board: the keys and the map."""

from asyncio import to_thread

from cachetools import LRUCache

from bot.features.hunts.rules import Hunt, is_climb
from bot.features.hunts.service import HuntService
from bot.features.play.rules.game import Game, Status
from bot.features.play.store import puzzles
from bot.features.webboard.rules import AccessError, AccessFault, alphabet_of
from bot.runtime.context import Runtime

LETTERS_REMEMBERED = 100_000


class Lookups:
    def __init__(self, runtime: Runtime, hunts: HuntService) -> None:
        self._database = runtime.database
        self._hunts = hunts
        self._alphabets: LRUCache[str, list[str]] = LRUCache(LETTERS_REMEMBERED, getsizeof=len)

    async def alphabet(self, game: Game) -> list[str]:
        if (letters := self._alphabets.get(game.word_set)) is None:
            text = await self._database.read(lambda db: puzzles.word_set(db, game.word_set))
            letters = self._alphabets[game.word_set] = await to_thread(alphabet_of, text)
        return letters

    async def hunt(self, game: Game) -> Hunt:
        """Returns it with its map, whose words stay face down while it is on."""
        if game.status is Status.PLAYING and not is_climb(game):
            raise AccessError(AccessFault.NOT_FINISHED)
        if not (game.mode.shows_answer or is_climb(game)):
            raise AccessError(AccessFault.NO_MAP)
        hunt = await self._hunts.of(game, with_map=True)
        if hunt.map is None:
            raise AccessError(AccessFault.NO_MAP)
        return hunt

    async def whole_map(self, game: Game) -> Hunt:
        """Turns every word up, which ends the hunt."""
        if (await self.hunt(game)).is_on:
            await self._hunts.end(game.puzzle_id, game.user_id)
        return await self.hunt(game)
