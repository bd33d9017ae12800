"""The news of a puzzle, on a real database, with watchers that the test controls."""

import asyncio

import pytest

from bot.features.play.service.games import GameAction
from bot.features.servers.rules.members import Player
from bot.features.webboard.service.live import LiveService
from bot.features.webboard.store import games
from tests import databases
from tests.features.webboard.rig import BOB, public


async def test_a_watcher_that_reads_nothing_holds_up_nobody_and_keeps_only_the_latest(features):
    live, play = LiveService(features.runtime), features.play
    slow_game, quick_game, movers_game = [
        (await play.lobby.daily(Player(1, user_id, f"player {user_id}"), 1)).game
        for user_id in (1, 2, 3)
    ]

    with live.watching(slow_game) as slow, live.watching(quick_game) as quick:
        for steps, word in enumerate(movers_game.puzzle.ladder[1:-1], start=1):
            await play.games.guess_in(GameAction(movers_game.id, 3, 1), word)
            while not quick.others or quick.others[-1].steps < steps:
                await asyncio.wait_for(quick.changed.wait(), 15)
                quick.changed.clear()

        assert [(each.name, each.steps) for each in slow.others] == [
            ("player 2", 0),
            ("player 3", movers_game.puzzle.par - 1),
        ]


async def test_a_new_watcher_has_news_without_waiting_for_its_room(features):
    live = LiveService(features.runtime)
    game = (await features.play.lobby.daily(Player(1, 1, "ann"), 1)).game
    await features.play.lobby.daily(Player(1, 2, "bo"), 1)

    with live.watching(*await live.first_news(game.id)) as watcher:
        assert watcher.changed.is_set()
        assert [each.name for each in watcher.others] == ["bo"]


async def test_an_unexpected_error_is_logged_and_the_room_goes_on(features, monkeypatch, caplog):
    def fail_once(*arguments):
        monkeypatch.setattr(games, "latest_climbers", latest_climbers)
        raise ValueError("unforeseen")

    latest_climbers = games.latest_climbers
    monkeypatch.setattr(games, "latest_climbers", fail_once)
    monkeypatch.setattr("bot.features.webboard.service.rooms.SECONDS_AFTER_A_FAILURE", 0)
    game = (await features.play.lobby.daily(Player(1, 1, "ann"), 1)).game
    await features.play.lobby.daily(Player(1, 2, "bo"), 1)

    with LiveService(features.runtime).watching(game) as watcher:
        await asyncio.wait_for(watcher.changed.wait(), 5)

    assert [each.name for each in watcher.others] == ["bo"]
    assert "ValueError: unforeseen" in caplog.text


@pytest.mark.database("sqlite")
async def test_a_deadline_that_moved_unannounced_is_found_by_the_next_check(features, location):
    live = LiveService(features.runtime)
    game = (await features.play.lobby.practice(1, 1, None, None, None)).game
    with live.watching(game) as watcher:
        await asyncio.wait_for(watcher.changed.wait(), 5)
        watcher.changed.clear()
        databases.sql(location, "UPDATE games SET deadline = 1")

        live.read_again(watcher)

        await asyncio.wait_for(watcher.changed.wait(), 5)
        assert not live.is_playable(watcher)


async def test_the_socket_and_the_message_board_hear_that_a_challenge_was_ended(host, client):
    card = public(await host.server.slash("challenge", start="head", end="tail"))
    playing = host.server.press(card, "Play", by=BOB)
    page = await client(link=(await playing).link)
    live = await page.socket()
    assert (await page.hear(live))["is_playable"]

    await host.server.press(await host.server.press(card, "End it"), "Yes, end it")

    await page.hear(live, lambda news: not news["is_playable"])
    assert "Closed." in await playing


@pytest.mark.database("sqlite")
@pytest.mark.slow
async def test_the_message_board_hears_that_its_result_was_voided(host):
    answer = " ".join(host.answer_to(await host.link(by=BOB)))
    finishing = host.server.slash("guess", by=BOB, words=answer)
    assert "Share" in (await finishing).labels
    bob = ((6, "users"), {"id": str(BOB), "username": "bob", "discriminator": "0", "avatar": None})

    await host.server.slash("scores void", member=bob, number=1)

    assert "Share" not in (await finishing).labels
