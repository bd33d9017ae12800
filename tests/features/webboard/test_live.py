"""The news of a puzzle, on a real database, with watchers that the test controls."""

import asyncio

from bot.features.play.service.games import GameAction
from bot.features.servers.rules.members import Player
from bot.features.webboard.service.live import LiveService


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
