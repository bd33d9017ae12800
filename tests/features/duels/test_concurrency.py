"""Things that happen at the same instant, which SimCord cannot stage."""

import asyncio
from functools import partial
from unittest.mock import AsyncMock

from bot.features.duels.store import POST_RESULT
from bot.features.play.service.games import GameAction
from bot.features.servers.rules.members import Player
from tests.jobs import run_due_jobs


def post_with(features, post):
    features.runtime.jobs.handle(POST_RESULT, partial(features.duels.service.post_result, post))


def give_up(features, duelist):
    return features.play.games.give_up(GameAction(duelist.game.id, duelist.game.user_id, 1))


async def test_a_duel_accepted_twice_and_finished_together_has_one_puzzle_and_one_result(features):
    duels, post = features.duels.service, AsyncMock(return_value=None)
    post_with(features, post)
    duel_id = (await duels.challenge(Player(1, 10, "alice"), 11, channel_id=5)).duel.id

    first, second = await asyncio.gather(*(duels.accept(duel_id, 11, "bob") for _ in "12"))
    assert (first[0], {first[1], second[1]}) == (second[0], {True, False})
    await asyncio.gather(*(give_up(features, duelist) for duelist in first[0].duelists))
    run = partial(features.runtime.jobs.run_now, POST_RESULT, 1, duel_id)
    await asyncio.gather(run(), run())
    await run_due_jobs(features)

    post.assert_awaited_once()


async def test_a_result_that_waits_its_turn_does_not_name_a_player_erased_meanwhile(features):
    duels, named = features.duels.service, []
    for number, name in enumerate(["ana", "cyd"]):
        view = await duels.challenge(Player(1, 100 + number, name), 200 + number, 5)
        view, _ = await duels.accept(view.duel.id, 200 + number, "ben")
        for duelist in view.duelists:
            await give_up(features, duelist)

    async def post(view, job):
        named.append([each.name for each in view.duelists])

    async def erase_once_claimed(job):
        await features.privacy.service.erase(101)
        await duels.post_result(post, job)

    features.runtime.jobs.handle(POST_RESULT, erase_once_claimed)
    await features.runtime.jobs.run_now(POST_RESULT, 1, view.duel.id)
    await run_due_jobs(features)

    assert named == [["ana", "ben"]]
