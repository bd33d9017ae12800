"""Things that happen at the same instant, which SimCord cannot stage."""

import asyncio

from bot.engine.puzzles.pool import PuzzlePool
from bot.errors import InputError
from bot.features.play.service.games import GameAction
from bot.features.scores.rules.leaderboards import Period
from bot.features.servers.rules.members import Player

ALICE = Player(1, 10, "alice")


async def count(features, table):
    return await features.runtime.database.read(
        lambda db: db.value(f"SELECT COUNT(*) FROM {table}")
    )


async def test_a_crowd_shares_one_draw_and_gets_one_puzzle(features, monkeypatch):
    draw, draws = PuzzlePool.draw_daily, []
    monkeypatch.setattr(PuzzlePool, "draw_daily", lambda *a: draws.append(a) or draw(*a))
    crowd = [Player(1, number, "player") for number in range(50)]
    boards = await asyncio.gather(*(features.play.lobby.daily(player, 1) for player in crowd))

    assert len({board.game.daily for board in boards}) == 1
    assert (len(draws), await count(features, "puzzles")) == (1, 1)


async def test_a_double_finish_and_a_give_up_score_once(features):
    games = features.play.games
    game = (await features.play.lobby.daily(ALICE, 1)).game
    answer = " ".join(game.puzzle.ladder)

    await asyncio.gather(
        games.guess(ALICE, answer),
        games.guess_in(GameAction(game.id, ALICE.user_id, 1), answer),
        games.give_up(GameAction(game.id, ALICE.user_id, 1)),
    )

    assert await count(features, "results") == 1
    assert (await features.scores.standings.page(1, ALICE.user_id, Period.ALL)).own.score == 10


async def test_a_double_click_moves_once_and_undoes_once(features):
    games = features.play.games
    answer = (await features.posts.cards.todays(1)).daily.puzzle.ladder
    *_, board = await asyncio.gather(*(games.guess(ALICE, " ".join(answer[1:3])) for _ in "12"))
    assert board.game.ladder == answer[:3]

    game = board.game
    boards = await asyncio.gather(
        *(games.undo(GameAction(game.id, ALICE.user_id, 1), game.version) for _ in "12")
    )

    assert [board.game.ladder for board in boards] == [answer[:2]] * 2


async def test_a_double_tap_buys_one_hint_and_shares_once(features):
    games, game = features.play.games, (await features.play.lobby.daily(ALICE, 1)).game
    press = GameAction(game.id, ALICE.user_id, 1)
    *_, board = await asyncio.gather(*(games.hint(press, game.version) for _ in "12"))
    assert board.game.hints == 1

    await games.give_up(press)
    claims = await asyncio.gather(*(games.claim_share(press) for _ in "12"), return_exceptions=True)
    assert sorted(isinstance(claim, InputError) for claim in claims) == [False, True]
