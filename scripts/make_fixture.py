"""Writes tests/releases/format-N.db for the current format, by playing through the services.

    python scripts/make_fixture.py

Run it after each edit of the newest format. The fixture of a released format must never change.
"""

import asyncio
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import AsyncMock

from bot.db.database import NOBODY
from bot.db.schema import current_format
from bot.db.sqlite.copies import back_up
from bot.engine.limits import UPLOAD
from bot.features.play.rules.drawing import Plan
from bot.features.play.service.games import GameAction
from bot.features.posts.store import SEND_POST
from bot.features.rewards.rules import Feat, Goal, State
from bot.features.rewards.service import Roles
from bot.features.rewards.store import SYNC_ROLES
from bot.features.servers.rules.members import Admin, Player
from bot.features.servers.rules.settings import Results
from bot.features.shares.rules import MessageAddress
from bot.features.shares.store import SHOW_DIGEST
from bot.features.webboard.rules import Visitor
from bot.features.words.service.uploads import IncomingFile
from bot.hosting.wiring import Features
from bot.runtime.clock import HOUR
from bot.wordfiles.options import ReadOptions

SPANISH = "niño,60\nnido,50\nnado,40\ndado,30\ndudo,20\nduro,10\naño,5".encode()
ANA, BEN, CYD = Player(1, 11, "Ana (sample)"), Player(1, 12, "=Bén (sample)"), Player(1, 13, "gone")
ADMIN = 10


class Story:
    now = 1_767_268_800  # Noon on Thursday 2026-01-01, UTC.

    async def tell(self, features):
        self.features = features
        await features.servers.settings.change(
            1, timezone="Europe/Paris", hour=9, prefix="?", channel_id=100, role_id=200
        )
        await features.words.lists.rule(Admin(1, ADMIN), "colz", is_allowed=True)
        await features.words.lists.rule(Admin(1, ADMIN), "wold", is_allowed=False)
        file = IncomingFile("palabras.csv", len(SPANISH), AsyncMock(return_value=SPANISH))
        tried = await features.words.uploads.read(2, file, ReadOptions(limits=UPLOAD))
        await features.words.uploads.save(Admin(2, ADMIN), tried)
        await self.solve(Player(2, ANA.user_id, "Ana (muestra)"))
        await features.privacy.service.sweep(lambda server_id: server_id == 1)

        for day in range(1, 10):
            deliver = AsyncMock(return_value=1000 + day)
            features.runtime.jobs.handle(SEND_POST, partial(features.posts.service.send, deliver))
            await features.runtime.jobs.run_now(SEND_POST, 1)
            if day != 5:
                await self.solve(ANA)
            if day <= 2:
                await self.solve(BEN, hints=day)
            self.now += 24 * HOUR
            if day not in (4, 5):  # Which leaves an outage.
                await features.runtime.database.write(
                    lambda db: db.run("DELETE FROM heartbeat"), NOBODY
                )
            if day != 4:
                await features.servers.calendar.note_alive()
        await features.scores.moderation.set_voided(Admin(1, ADMIN), BEN.user_id, 1, is_voided=True)
        await features.scores.moderation.set_excused(Admin(1, ADMIN), 3, True)
        await self.last_day()

    async def last_day(self):
        features, games = self.features, self.features.play.games
        game = (await features.play.lobby.daily(ANA, 1)).game
        board = await games.guess(ANA, game.puzzle.ladder[1])
        await games.hint(GameAction(game.id, ANA.user_id, 1), board.game.version)
        game = (await features.play.lobby.daily(BEN, 1)).game
        await games.give_up(GameAction(game.id, BEN.user_id, 1))
        await games.claim_share(GameAction(game.id, BEN.user_id, 1))
        await self.solve(CYD)
        await features.privacy.service.erase(CYD.user_id)
        game = (await features.world.service.open(ANA.user_id, None)).game
        action = GameAction(game.id, ANA.user_id, None)
        await games.guess_in(action, " ".join(game.puzzle.ladder))
        await features.hunts.service.climb(action)
        await features.play.lobby.practice(ANA.user_id, None, 3, 3)
        await features.play.lobby.archive(1, BEN.user_id, 1)

        duel = (await features.duels.service.challenge(ANA, BEN.user_id, 100)).duel
        view, _ = await features.duels.service.accept(duel.id, BEN.user_id, BEN.name)
        anas, bens = (duelist.game for duelist in view.duelists)
        await games.guess_in(GameAction(anas.id, ANA.user_id, 1), " ".join(anas.puzzle.ladder))
        await games.give_up(GameAction(bens.id, BEN.user_id, 1))
        await features.duels.service.challenge(BEN, ANA.user_id, 100)

        challenge = (await features.challenges.service.set(BEN, 100, None)).challenge
        await features.challenges.service.join(challenge.id, ANA, 2000)
        bens = (await features.challenges.service.join(challenge.id, BEN, 2000)).game
        await games.guess_in(GameAction(bens.id, BEN.user_id, 1), " ".join(bens.puzzle.ladder))
        await features.play.lobby.clued(BEN.user_id, 1, None)

        await self.community()

        sessions, visitor = features.webboard.sessions, Visitor(ANA.user_id, ANA.name, 1, 100, True)
        await sessions.token_for(visitor)
        await sessions.note_visit(visitor)
        await sessions.note_launch(anas, 100)

    async def community(self):
        features, admin = self.features, Admin(1, ADMIN)
        await features.scores.moderation.set_banned(admin, 14, True, "A sample reason")
        await features.schedule.service.add(admin, "14 Feb", Plan("love", "note", "A sample title"))
        await features.reminders.service.set(ANA.user_id, 1, 18, None, "en")

        await features.rewards.service.set(admin, Goal(Feat.STREAK, 2), 300)
        roles = Roles(*(AsyncMock(return_value=s) for s in (State.GIVING, State.GIVEN, None)))
        features.runtime.jobs.handle(SYNC_ROLES, partial(features.rewards.service.sync, roles))
        await features.runtime.jobs.run_now(SYNC_ROLES, 1)

        shares = features.shares.service
        overview = await features.servers.settings.change(1, results=Results.MESSAGE)
        game = (await features.world.service.open(ANA.user_id, None)).game
        action = GameAction(game.id, ANA.user_id, 1)
        await shares.take(overview.settings, action, ANA.name, 100, lambda board: "🟩")
        show = AsyncMock(return_value=MessageAddress(100, 3000))
        features.runtime.jobs.handle(SHOW_DIGEST, partial(shares.show_digest, show))
        await features.runtime.jobs.run_now(SHOW_DIGEST, 1, 10)
        await features.servers.settings.change(1, results=Results.OFF)

    async def solve(self, player, hints=0):
        game = (await self.features.play.lobby.daily(player, player.server_id)).game
        for version in range(hints):
            await self.features.play.games.hint(
                GameAction(game.id, player.user_id, player.server_id), version
            )
        await self.features.play.games.guess(player, " ".join(game.puzzle.ladder))


async def make(target):
    story = Story()
    with TemporaryDirectory() as folder:
        features = await Features.open(Path(folder), lambda: story.now, Random(1))
        try:
            await story.tell(features)
        finally:
            await features.close()
        target.unlink(missing_ok=True)
        back_up(Path(folder), target)


if __name__ == "__main__":
    name = f"format-{current_format()}.db"
    asyncio.run(make(Path(__file__).parents[1] / "tests" / "releases" / name))
