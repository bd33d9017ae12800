from functools import partial
from unittest.mock import AsyncMock

from bot.features.rewards.rules import Achievement, Goal, State
from bot.features.rewards.service import Roles
from bot.features.rewards.store import SYNC_ROLES
from tests.story import ADMIN


async def last_day(story):
    rewards, jobs = story.features.rewards.service, story.features.runtime.jobs
    await rewards.set(ADMIN, Goal(Achievement.STREAK, 2), 300)
    roles = Roles(*(AsyncMock(return_value=state) for state in (State.GIVING, State.GIVEN, None)))
    jobs.handle(SYNC_ROLES, partial(rewards.sync, roles))
    await jobs.run_now(SYNC_ROLES, 1)
