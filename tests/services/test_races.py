"""Things that happen at the same instant, which SimCord cannot stage."""

import asyncio
from random import Random
from unittest.mock import AsyncMock

import pytest

from bot.core.game import Player
from bot.core.leaderboards import Period
from bot.core.moderation import Admin
from bot.errors import InputError
from bot.services.delivery import AT_ONCE, RefusedError
from bot.services.games import Press
from bot.services.wiring import Services
from bot.wordfiles.english import english

ALICE = Player(1, 10, "alice")


@pytest.fixture
async def services(tmp_path):
    services = await Services.open(tmp_path, "!", english(), lambda: 1_800_000_000, Random(1))
    yield services
    await services.database.close()


async def count(services, table):
    return await services.database.read(lambda db: db.value(f"SELECT COUNT(*) FROM {table}"))


async def test_a_crowd_gets_one_puzzle(services):
    crowd = [Player(1, number, "player") for number in range(50)]
    boards = await asyncio.gather(*(services.lobby.daily(player, 1) for player in crowd))

    assert len({board.game.daily for board in boards}) == 1
    assert await count(services, "puzzles") == 1


async def test_a_double_finish_and_a_give_up_score_once(services):
    games = services.games
    game = (await services.lobby.daily(ALICE, 1)).game
    answer = " ".join(game.puzzle.ladder)

    await asyncio.gather(
        games.guess(ALICE, answer),
        games.guess_in(Press(game.id, ALICE.user_id, 1), answer),
        games.give_up(Press(game.id, ALICE.user_id, 1)),
    )

    assert await count(services, "results") == 1
    assert (await services.leaderboards.page(1, ALICE.user_id, Period.ALL)).own.score == 10


async def test_a_double_click_moves_once_and_undoes_once(services):
    games = services.games
    answer = (await services.lobby.todays_card(1)).daily.puzzle.ladder
    *_, board = await asyncio.gather(*(games.guess(ALICE, " ".join(answer[1:3])) for _ in "12"))
    assert board.game.ladder == answer[:3]

    game = board.game
    boards = await asyncio.gather(
        *(games.undo(Press(game.id, ALICE.user_id, 1), game.version) for _ in "12")
    )

    assert [board.game.ladder for board in boards] == [answer[:2]] * 2


async def test_setup_and_the_schedule_together_post_once(services):
    delivered = []

    async def deliver(post):
        delivered.append(post.channel_id)
        await asyncio.sleep(0.02)
        return len(delivered)

    await services.settings.change(1, channel_id=5)
    posts = services.posts
    await asyncio.gather(
        posts.post_due(deliver, bool), *(posts.post_now(1, deliver, AsyncMock()) for _ in "12")
    )

    assert delivered == [5]


async def test_a_new_hour_during_the_send_is_kept(services):
    async def deliver(post):
        await services.settings.change(1, hour=20)
        return 1

    await services.settings.change(1, channel_id=5)
    await services.posts.post_due(deliver, bool)

    due = await services.database.read(lambda db: db.value("SELECT next_post_at FROM servers"))
    assert due == (await services.settings.overview(1)).next_puzzle_at


async def test_a_new_channel_during_a_failing_send_gets_its_own_try(services):
    tried = []

    async def deliver(post):
        tried.append(post.channel_id)
        await services.settings.change(1, channel_id=6)
        raise RefusedError("No.")

    await services.settings.change(1, channel_id=5)
    for _ in range(3):
        await services.posts.post_due(deliver, bool)

    assert tried == [5, 6]


async def test_a_double_tap_buys_one_hint_and_shares_once(services):
    games, game = services.games, (await services.lobby.daily(ALICE, 1)).game
    press = Press(game.id, ALICE.user_id, 1)
    *_, board = await asyncio.gather(*(games.hint(press, game.version) for _ in "12"))
    assert board.game.hints == 1

    await games.give_up(press)
    claims = await asyncio.gather(*(games.claim_share(press) for _ in "12"), return_exceptions=True)
    assert [isinstance(claim, InputError) for claim in claims] == [False, True]


async def test_a_duel_accepted_twice_and_finished_together_has_one_puzzle_and_one_result(services):
    duels, announce = services.duels, AsyncMock()
    duel_id = (await duels.challenge(ALICE, 11, channel_id=5)).duel.id
    first, second = await asyncio.gather(*(duels.accept(duel_id, 11, "bob") for _ in "12"))
    assert (first[0], first[1], second[1]) == (second[0], True, False)

    games = [duelist.game for duelist in first[0].duelists]
    await asyncio.gather(*(services.games.give_up(Press(g.id, g.user_id, 1)) for g in games))
    await asyncio.gather(*(duels.announce_results(announce) for _ in "12"))

    announce.assert_awaited_once()


async def test_a_result_that_waits_its_turn_leaves_out_a_player_erased_meanwhile(services):
    for number in range(AT_ONCE + 1):
        view = await services.duels.challenge(Player(1, 100 + number, "ana"), 200 + number, 5)
        view, _ = await services.duels.accept(view.duel.id, 200 + number, "ben")
        for each in view.duelists:
            await services.games.give_up(Press(each.game.id, each.game.user_id, 1))
    named, erasure = [], None

    async def announce(view):
        nonlocal erasure
        named.append([each.name for each in view.duelists])
        erasure = erasure or asyncio.create_task(services.privacy.erase(100 + AT_ONCE))
        await erasure

    await services.duels.announce_results(announce)

    assert named == [["ana", "ben"]] * AT_ONCE + [["ben"]]


async def test_a_reset_drops_nothing_that_its_copy_lacks(services):
    admin = Admin(1, 5)
    await services.words.rule(admin, "colz", is_allowed=True)
    copied, _ = await services.words.copy(1)
    await services.words.rule(admin, "zolz", is_allowed=True)

    with pytest.raises(InputError, match="changed while"):
        await services.words.reset(admin, copied)
    assert await count(services, "rulings") == 2
