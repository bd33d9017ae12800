"""Races between two processes on PostgreSQL, which SQLite's single writer never had."""

import asyncio
import threading
from functools import partial
from random import Random
from unittest.mock import AsyncMock

import pytest

from bot.db.checks import require_consistent
from bot.db.postgres.database import WRITERS
from bot.errors import InputError
from bot.features.play.service.games import GameAction
from bot.features.play.store.games import mark_opened
from bot.features.servers.rules.members import Player
from bot.hosting.wiring import Features
from bot.runtime import jobs
from tests.databases import sql

NOW = 1_800_000_000
CHORE = jobs.JobKind("chore")


@pytest.fixture
async def both(postgres_url):
    both = [await Features.open(postgres_url, lambda: NOW, Random(n)) for n in (1, 2)]
    yield both
    await both[0].runtime.database.read(lambda db: require_consistent(db, postgres_url))
    await asyncio.gather(*(each.close() for each in both))


async def allowing_refusals(*actions):
    outcomes = await asyncio.gather(*actions, return_exceptions=True)
    faults = [each for each in outcomes if isinstance(each, Exception)]
    assert [each for each in faults if not isinstance(each, InputError)] == []


async def test_first_opens_at_once_give_one_puzzle_and_one_game_each(both, postgres_url):
    boards = await asyncio.gather(
        *(each.play.lobby.daily(Player(1, 100 + n, "p"), 1) for n in range(20) for each in both)
    )

    assert len({board.game.puzzle_id for board in boards}) == 1
    assert sql(postgres_url, "SELECT COUNT(*) FROM games") == [(20,)]


async def test_a_move_sent_from_a_dm_the_web_and_the_server_at_once_counts_once(both, postgres_url):
    for user_id in range(100, 110):
        game = (await both[0].play.lobby.daily(Player(1, user_id, "p"), None)).game
        answer = " ".join(game.puzzle.ladder)
        await allowing_refusals(
            both[0].play.games.guess_elsewhere(user_id, None, answer),
            both[1].play.games.guess_in(GameAction(game.id, user_id, None), answer),
            both[1].play.games.guess(Player(1, user_id, "p"), answer),
        )

    assert sql(postgres_url, "SELECT COUNT(*), SUM(points) FROM results") == [(10, 100)]


async def test_duels_that_both_finish_at_once_are_settled(both, postgres_url):
    duels = both[0].duels.service
    for n in range(10):
        view = await duels.challenge(Player(1, 100 + n, "a"), 200 + n, 5)
        view, _ = await duels.accept(view.duel.id, 200 + n, "b")
        await asyncio.gather(
            *(
                each.play.games.give_up(GameAction(side.game.id, side.game.user_id, None))
                for each, side in zip(both, view.duelists, strict=True)
            )
        )

    assert sql(postgres_url, "SELECT status, COUNT(*) FROM duels GROUP BY 1") == [("done", 10)]


async def test_an_erasure_among_moves_in_many_servers_leaves_no_half_of_a_game(both, postgres_url):
    servers = range(1, 6)
    answers = {n: " ".join((await both[0].play.puzzles.today(n)).puzzle.ladder) for n in servers}

    async def erase_soon(user_id):
        await asyncio.sleep(user_id % 10 * 0.003)
        await both[0].privacy.service.erase(user_id)

    for user_id in range(100, 120):
        await both[0].play.lobby.daily(Player(1, user_id, "p"), 1)
        moves = [both[1].play.games.guess(Player(n, user_id, "p"), answers[n]) for n in servers]
        await allowing_refusals(*moves, erase_soon(user_id))

    games = "SELECT drawn_for, user_id FROM games JOIN puzzles USING (puzzle_id)"
    assert (
        set(sql(postgres_url, games))
        == set(sql(postgres_url, "SELECT server_id, user_id FROM results"))
        == set(sql(postgres_url, "SELECT server_id, user_id FROM players"))
    )


async def test_words_that_one_player_stops_using_as_another_starts_are_kept(both, postgres_url):
    for user_id in range(100, 130):
        await asyncio.gather(
            both[0].play.lobby.practice(user_id, None, 3, None),
            both[1].privacy.service.erase(user_id - 1),
        )

    assert sql(postgres_url, "SELECT user_id FROM games") == [(129,)]


async def held(features, work, *owners):
    """Runs `work` in a transaction that stays open until the event is set."""
    has_run, go_on = threading.Event(), threading.Event()

    def run_and_wait(db):
        work(db)
        has_run.set()
        go_on.wait(20)

    task = asyncio.create_task(features.runtime.database.write(run_and_wait, *owners))
    await asyncio.to_thread(has_run.wait, 20)
    return task, go_on


@pytest.mark.parametrize("action", ["guess in a DM", "guess in another server", "erase"])
async def test_whatever_reaches_into_a_server_waits_for_it(both, action):
    place = 2 if action == "guess in another server" else None
    await both[0].play.puzzles.today(2)
    word = (await both[0].play.lobby.daily(Player(1, 100, "p"), place)).game.puzzle.ladder[1]
    holding, go_on = await held(both[1], lambda db: None, 1)

    if action == "erase":
        reaching = asyncio.create_task(both[0].privacy.service.erase(100))
    elif place:
        reaching = asyncio.create_task(both[0].play.games.guess(Player(2, 100, "p"), word))
    else:
        reaching = asyncio.create_task(both[0].play.games.guess_elsewhere(100, None, word))
    done, _ = await asyncio.wait([reaching], timeout=0.5)
    go_on.set()
    await asyncio.gather(holding, reaching)

    assert not done


async def test_a_stalled_server_holds_up_no_others_moves_or_jobs(both):
    features, has_run = both[0], {1: asyncio.Event(), 2: asyncio.Event()}
    for user_id in range(100, 100 + 2 * WRITERS):
        await features.play.lobby.daily(Player(1, user_id, "p"), None)
    for server_id in (1, 2):
        schedule = partial(jobs.schedule, kind=CHORE, server_id=server_id, at=server_id)
        await features.runtime.database.write(schedule, server_id)
    chore = AsyncMock(side_effect=lambda job: has_run[job.key.server_id].set())
    features.runtime.jobs.handle(CHORE, chore)
    features.runtime.jobs.open(lambda server_id: True)
    holding, go_on = await held(both[1], lambda db: None, 1)
    guess = features.play.games.guess_elsewhere
    waiting = asyncio.gather(*(guess(100 + n, None, "zzzz") for n in range(2 * WRITERS)))

    await features.runtime.jobs.start_due()
    await features.play.lobby.daily(Player(2, 200, "p"), 2)
    await asyncio.wait_for(has_run[2].wait(), 20)
    assert not holding.done()
    go_on.set()
    await asyncio.gather(holding, waiting)  # None of them had to give up first.


async def test_a_practice_game_that_is_resumed_as_it_expires_is_kept(both, postgres_url):
    game = (await both[0].play.lobby.practice(100, None, None, None)).game
    sql(postgres_url, "UPDATE games SET opened_at = 1")
    holding, go_on = await held(both[1], lambda db: mark_opened(db, game, None, NOW), 100)

    sweeping = asyncio.create_task(both[0].privacy.service.sweep(lambda server_id: True))
    await asyncio.wait([sweeping], timeout=0.5)
    go_on.set()
    await asyncio.gather(holding, sweeping)

    assert sql(postgres_url, "SELECT opened_at FROM games") == [(NOW,)]
