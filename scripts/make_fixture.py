"""Writes tests/releases/format-N.db for the current format, by playing through the services.

    python scripts/make_fixture.py

Run it once for each new format. The fixture of a released format must never change.
"""

import asyncio
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import AsyncMock

from bot.core.game import Player
from bot.core.moderation import Admin
from bot.db.copies import back_up
from bot.db.migrate import bundled_migrations
from bot.engine.limits import UPLOAD
from bot.runtime.clock import HOUR
from bot.services.games import Press
from bot.services.uploads import IncomingFile
from bot.services.wiring import Services
from bot.storage import uptime
from bot.wordfiles.english import english
from bot.wordfiles.options import ReadOptions

SPANISH = "niño,60\nnido,50\nnado,40\ndado,30\ndudo,20\nduro,10\naño,5".encode()
ANA, BEN, CYD = Player(1, 11, "Ana (sample)"), Player(1, 12, "=Bén (sample)"), Player(1, 13, "gone")
ADMIN = 10


class Story:
    now = 1_767_268_800  # Noon on Thursday 2026-01-01, UTC.

    async def tell(self, services):
        self.services = services
        await services.settings.change(
            1, timezone="Europe/Paris", hour=9, prefix="?", channel_id=100, role_id=200
        )
        await services.words.rule(Admin(1, ADMIN), "colz", is_allowed=True)
        await services.words.rule(Admin(1, ADMIN), "wold", is_allowed=False)
        file = IncomingFile("palabras.csv", len(SPANISH), AsyncMock(return_value=SPANISH))
        await services.uploads.upload(Admin(2, ADMIN), file, ReadOptions(limits=UPLOAD))
        await self.solve(Player(2, ANA.user_id, "Ana (muestra)"))
        await services.privacy.sweep(lambda server_id: server_id == 1)

        for day in range(1, 10):
            await services.posts.post_due(AsyncMock(return_value=1000 + day), bool)
            if day != 5:
                await self.solve(ANA)
            if day <= 2:
                await self.solve(BEN, hints=day)
            self.now += 24 * HOUR
            if day not in (4, 5):  # Which leaves an outage.
                await services.database.write(uptime.forget_last_beat)
        await services.moderation.set_voided(Admin(1, ADMIN), BEN.user_id, 1, is_voided=True)
        await services.moderation.excuse(Admin(1, ADMIN), 3)
        await self.last_day()

    async def last_day(self):
        services, games = self.services, self.services.games
        game = (await services.lobby.daily(ANA, 1)).game
        board = await games.guess(ANA, game.puzzle.ladder[1])
        await games.hint(Press(game.id, ANA.user_id, 1), board.game.version)
        game = (await services.lobby.daily(BEN, 1)).game
        await games.give_up(Press(game.id, BEN.user_id, 1))
        await games.claim_share(Press(game.id, BEN.user_id, 1))
        await self.solve(CYD)
        await services.privacy.erase(CYD.user_id)
        await services.lobby.practice(ANA.user_id, None, 3, 3)
        await services.lobby.archive(1, BEN.user_id, 1)

        duel = (await services.duels.challenge(ANA, BEN.user_id, 100)).duel
        view, _ = await services.duels.accept(duel.id, BEN.user_id, BEN.name)
        anas, bens = (duelist.game for duelist in view.duelists)
        await games.guess_in(Press(anas.id, ANA.user_id, 1), " ".join(anas.puzzle.ladder))
        await games.give_up(Press(bens.id, BEN.user_id, 1))
        await services.duels.challenge(BEN, ANA.user_id, 100)

    async def solve(self, player, hints=0):
        game = (await self.services.lobby.daily(player, player.server_id)).game
        for version in range(hints):
            await self.services.games.hint(
                Press(game.id, player.user_id, player.server_id), version
            )
        await self.services.games.guess(player, " ".join(game.puzzle.ladder))


async def make(target):
    story = Story()
    with TemporaryDirectory() as folder:
        services = await Services.open(Path(folder), "!", english(), lambda: story.now, Random(1))
        try:
            await story.tell(services)
        finally:
            await services.database.close()
        target.unlink(missing_ok=True)
        back_up(Path(folder), target)


if __name__ == "__main__":
    name = f"format-{len(bundled_migrations())}.db"
    asyncio.run(make(Path(__file__).parents[1] / "tests" / "releases" / name))
