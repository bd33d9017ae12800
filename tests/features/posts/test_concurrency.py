"""Things that happen at the same instant, which SimCord cannot stage."""

import asyncio
from functools import partial
from unittest.mock import AsyncMock

from bot.features.posts.rules import POST_CHANNEL
from bot.features.posts.store import SEND_POST
from bot.features.servers.rules.members import Admin
from bot.features.servers.rules.settings import PUZZLE_HOUR
from bot.runtime.delivery import Problem, RefusedError
from tests.jobs import run_due_jobs


def deliver_with(features, deliver):
    features.runtime.jobs.handle(SEND_POST, partial(features.posts.service.send, deliver))


async def test_setup_and_the_schedule_together_post_once(features):
    delivered = []

    async def deliver(post, job):
        delivered.append(post.channel_id)
        await asyncio.sleep(0.02)
        return len(delivered)

    deliver_with(features, deliver)
    await features.servers.settings.change(Admin(1, 2), POST_CHANNEL.to(5))
    await asyncio.gather(
        run_due_jobs(features),
        *(features.posts.service.set_up(AsyncMock(), Admin(1, 2), 5, {}) for _ in "12"),
    )

    assert delivered == [5]


async def test_a_new_hour_during_the_send_is_kept(features):
    settings = features.servers.settings

    async def deliver(post, job):
        await settings.change(Admin(1, 2), PUZZLE_HOUR.to(20))
        return 1

    deliver_with(features, deliver)
    await settings.change(Admin(1, 2), POST_CHANNEL.to(5))
    for _ in range(2):
        await run_due_jobs(features)

    due = await features.runtime.database.read(
        lambda db: db.value("SELECT due_at FROM jobs WHERE kind = 'daily post'")
    )
    assert due == (await settings.overview(1)).next_puzzle_at


async def test_a_new_channel_during_a_failing_send_gets_its_own_try(features):
    tried = []

    async def deliver(post, job):
        tried.append(post.channel_id)
        if post.channel_id == 5:
            await features.servers.settings.change(Admin(1, 2), POST_CHANNEL.to(6))
        raise RefusedError(Problem.FORBIDDEN)

    deliver_with(features, deliver)
    await features.servers.settings.change(Admin(1, 2), POST_CHANNEL.to(5))
    for _ in range(3):
        await run_due_jobs(features)

    assert tried == [5, 6]
