from functools import partial
from unittest.mock import AsyncMock

from bot.features.posts.store import SEND_POST


async def each_day(story, day):
    jobs, deliver = story.features.runtime.jobs, AsyncMock(return_value=1000 + day)
    jobs.handle(SEND_POST, partial(story.features.posts.service.send, deliver))
    await jobs.run_now(SEND_POST, 1)
