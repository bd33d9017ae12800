from functools import partial
from unittest.mock import AsyncMock

from bot.features.play.service.games import GameAction
from bot.features.shares.rules import RESULTS, MessageAddress, Results
from bot.features.shares.store import SHOW_DIGEST
from tests.story import ADMIN, ANA, CHANNEL


async def last_day(story):
    features = story.features
    shares, jobs = features.shares.service, features.runtime.jobs
    overview = await features.servers.settings.change(ADMIN, RESULTS.to(Results.MESSAGE))
    game = (await features.world.service.open(ANA.user_id, None)).game
    action = GameAction(game.id, ANA.user_id, 1)
    await shares.take(overview.settings, action, ANA.name, CHANNEL, lambda board: "🟩")

    show = AsyncMock(return_value=MessageAddress(CHANNEL, 3000))
    jobs.handle(SHOW_DIGEST, partial(shares.show_digest, show))
    await jobs.run_now(SHOW_DIGEST, 1, 10)
    await features.servers.settings.change(ADMIN, RESULTS.to(Results.OFF))
