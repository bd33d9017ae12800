"""The host's clock leaps ahead, and is then put right."""

from functools import partial
from random import Random
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest

from bot.db.checks import require_consistent
from bot.features.play.service.games import GameAction
from bot.features.posts.store import SEND_POST
from bot.features.scores.rules.leaderboards import Period
from bot.features.scores.rules.streaks import Streak
from bot.features.servers.rules.members import Player
from bot.hosting.wiring import Features
from bot.runtime.clock import DAY, HOUR
from tests.jobs import run_due_jobs

START = 1_767_268_800  # Noon on 2026-01-01.
ALICE = Player(1, 10, "alice")


@pytest.fixture
async def host(location):
    host = SimpleNamespace(now=START, deliver=AsyncMock(side_effect=range(1, 99)))
    host.features = features = await Features.open(location, lambda: host.now, Random(1))
    features.runtime.jobs.handle(SEND_POST, partial(features.posts.service.send, host.deliver))
    await features.servers.settings.change(1, channel_id=5)
    yield host
    await features.close()


async def play_at(host, now, is_true=True):
    """The bot ticks, and alice solves the daily. Returns her board."""
    host.now = now
    await host.features.servers.calendar.note_alive(lambda now: is_true)
    await run_due_jobs(host.features)
    game = (await host.features.play.lobby.daily(ALICE, 1)).game
    return await host.features.play.games.guess(ALICE, " ".join(game.puzzle.ladder))


async def total(host):
    return (await host.features.scores.standings.page(1, ALICE.user_id, Period.ALL)).own.score


async def test_the_daily_goes_on_when_the_clock_comes_back(host, tmp_path):
    first = await play_at(host, START)
    ahead = await play_at(host, START + 400 * DAY, is_true=False)
    assert ahead.game.daily.day.number == 401

    assert (await play_at(host, START + HOUR)).game == first.game
    second = await play_at(host, START + DAY)

    assert (second.game.daily.day.number, second.extra(Streak).length, await total(host)) == (
        2,
        2,
        20,
    )
    posted = [call.args[0].card.daily.day.number for call in host.deliver.await_args_list]
    assert posted == [1, 401, 2]
    kept = await host.features.play.games.reopen(GameAction(ahead.game.id, ALICE.user_id, 1))
    assert (kept.game.mode, kept.game.ladder) == ("practice", ahead.game.ladder)
    await host.features.runtime.database.read(lambda db: require_consistent(db, tmp_path))


async def test_a_first_start_with_the_clock_ahead_begins_afresh(host):
    await play_at(host, START + 400 * DAY, is_true=False)
    assert str((await play_at(host, START)).game.daily.day.date) == "2026-01-01"


async def test_games_and_duels_begun_in_a_leap_too_short_for_a_heartbeat_come_back(host):
    play, duels = host.features.play, host.features.duels.service
    await play_at(host, START)
    host.now = START + 400 * DAY
    await play.lobby.daily(ALICE, 1)
    await play.lobby.practice(ALICE.user_id, 1, None, None)
    await duels.challenge(ALICE, 11, 5)

    host.now = START + HOUR
    await host.features.servers.calendar.note_alive(lambda now: True)
    board = await play_at(host, START + 2 * DAY)

    assert (board.game.mode, board.game.daily.day.number) == ("daily", 3)
    assert (await duels.challenge(ALICE, 11, 5)).status == "pending"


@pytest.mark.parametrize("wrong_time", [0, START + HOUR])
async def test_a_clock_that_slips_back_withdraws_nothing(host, wrong_time):
    for day in range(3):
        await play_at(host, START + day * DAY)

    host.now = wrong_time
    await host.features.servers.calendar.note_alive(lambda now: False)

    assert (await play_at(host, START + 2 * DAY)).game.daily.day.number == 3
    assert await total(host) == 30
