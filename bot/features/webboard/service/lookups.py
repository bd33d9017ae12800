"""What the web board shows beyond the message board: the keys and the map."""

from dataclasses import replace

from bot.features.crowd.service import CrowdService
from bot.features.hunts.rules import Hunt, is_climb
from bot.features.hunts.service import HuntService
from bot.features.play.rules.game import Game, Status
from bot.features.play.service.snapshots import Snapshots
from bot.features.webboard.rules import AccessError, AccessFault


class Lookups:
    def __init__(self, snapshots: Snapshots, hunts: HuntService, crowds: CrowdService) -> None:
        self._snapshots = snapshots
        self._hunts = hunts
        self._crowds = crowds

    async def alphabet(self, game: Game) -> list[str]:
        return sorted(await self._snapshots.alphabet(game.word_set))

    async def hunt(self, game: Game) -> Hunt:
        """Returns it with its map, whose words stay face down while it is on."""
        if game.status is Status.PLAYING and not is_climb(game):
            raise AccessError(AccessFault.NOT_FINISHED)
        if not (game.mode.shows_answer or is_climb(game)):
            raise AccessError(AccessFault.NO_MAP)
        hunt = await self._hunts.of(game, with_map=True)
        if hunt.map is None:
            raise AccessError(AccessFault.NO_MAP)
        return replace(hunt, map=await self._crowds.on_map(game, hunt.map))

    async def whole_map(self, game: Game) -> Hunt:
        """Turns every word up, which ends the hunt."""
        if (await self.hunt(game)).is_on:
            await self._hunts.end(game.puzzle_id, game.user_id)
        return await self.hunt(game)
