"""A game's requests trust the last check of its session, until anything ends that session."""

from contextlib import AsyncExitStack
from random import Random

import pytest

from bot.features.play.rules.requests import Visitor
from bot.features.webboard.rules import SESSION_LASTS
from bot.features.webboard.store import sessions
from bot.hosting.wiring import Features
from bot.runtime.stored_data import SERVER_DELETED


@pytest.mark.parametrize("ending", ["erasure", "leaving", "server deletion"])
async def test_the_last_check_is_forgotten(features, ending):
    service, database = features.webboard.sessions, features.runtime.database
    visitor = Visitor(2, "ann", server_id=1, channel_id=None, has_daily=True)
    game = (await features.play.lobby.daily(visitor.player, 1)).game
    token = await service.token_for(visitor)
    await service.visitor(token, game.id)
    assert service.lately_checked(token, game.id).user_id == 2

    if ending == "erasure":
        await features.privacy.service.erase(2)
    elif ending == "leaving":
        await database.write(lambda db: sessions.end_in_server(db, 2, 1), 2)
    else:
        await database.write(lambda db: db.notify(SERVER_DELETED, 1), 1)

    assert service.lately_checked(token, game.id) is None


async def test_a_check_does_not_outlast_its_session(location):
    now = 1_800_000_000
    features = await Features.open(location, lambda: now, Random(1))
    async with AsyncExitStack() as stack:
        stack.push_async_callback(features.close)
        service = features.webboard.sessions
        game = (await features.play.lobby.practice(2, None, 4, None)).game
        token = await service.token_for(Visitor(2, "ann", None, None, has_daily=False))
        now += SESSION_LASTS - 1
        await service.visitor(token, game.id)
        assert service.lately_checked(token, game.id)

        now += 1

        assert service.lately_checked(token, game.id) is None
