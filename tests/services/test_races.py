"""Things that happen at the same instant, which SimCord cannot stage."""

import asyncio
from random import Random

import pytest

from bot.core.game import Player
from bot.core.scoring import Period
from bot.services.wiring import Services
from bot.sources.english import english

ALICE = Player(1, 10, "alice")


@pytest.fixture
async def services(tmp_path):
    services = await Services.open(tmp_path, "!", english(), lambda: 1_800_000_000, Random(1))
    yield services
    await services.database.close()


async def count(services, table):
    async with services.database.read() as db:
        return await db.value(f"SELECT COUNT(*) FROM {table}")


async def test_a_crowd_gets_one_puzzle(services):
    crowd = [Player(1, number, "player") for number in range(50)]
    boards = await asyncio.gather(*map(services.games.open_daily, crowd))

    assert len({board.game.daily for board in boards}) == 1
    assert await count(services, "puzzles") == 1


async def test_a_double_finish_and_a_give_up_score_once(services):
    games = services.games
    game = (await games.open_daily(ALICE)).game
    answer = " ".join(game.daily.puzzle.ladder)

    await asyncio.gather(
        games.guess(ALICE, answer),
        games.guess_in(game.id, ALICE.user_id, answer),
        games.give_up(game.id, ALICE.user_id),
    )

    assert await count(services, "results") == 1
    assert (await services.leaderboards.page(1, ALICE.user_id, Period.ALL)).own.score == 10


async def test_a_double_click_moves_once_and_undoes_once(services):
    games = services.games
    answer = (await games.todays_daily(1)).puzzle.ladder
    *_, board = await asyncio.gather(*(games.guess(ALICE, " ".join(answer[1:3])) for _ in "12"))
    assert board.game.ladder == answer[:3]

    game = board.game
    boards = await asyncio.gather(*(games.undo(game.id, ALICE.user_id, game.version) for _ in "12"))

    assert [board.game.ladder for board in boards] == [answer[:2]] * 2


async def test_setup_and_the_schedule_together_post_once(services):
    delivered = []

    async def deliver(post):
        delivered.append(post.channel_id)
        await asyncio.sleep(0.02)
        return len(delivered)

    await services.settings.change(1, channel_id=5)
    posts = services.posts
    await asyncio.gather(posts.post_due(deliver), *(posts.post_now(1, deliver) for _ in "12"))

    assert delivered == [5]
