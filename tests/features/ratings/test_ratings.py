"""Rated practice in chat and through the services."""

import asyncio
import json
import time
from random import Random

import pytest

from bot.features.play.rules.drawing import CasualDraw
from bot.features.play.service.games import GameAction
from bot.features.ratings.rules import HIGHEST_RATING, LOWEST_RATING, Rating, draw_for
from bot.features.words.service.in_worker import vocabulary_of
from tests.features.words.test_words import lines, upload
from tests.world import Server, climbed, ends, ladder_of, plain


def answer(world):
    return world.sql("SELECT ladder FROM puzzles ORDER BY puzzle_id DESC LIMIT 1")[0][0].split()


async def win(world, board):
    return await world.guess_in_box(board, " ".join(answer(world)))


async def rating(world):
    return await world.features.ratings.service.rating_of(world.alice.id)


@pytest.mark.parametrize(
    ("before", "has_won", "after"),
    [
        (Rating(1400, 0), True, Rating(1600, 0)),
        (Rating(1400, 0), False, Rating(1200, 1)),
        (Rating(1400, 3), True, Rating(1450, 3)),
        (Rating(1400, 99), False, Rating(1375, 100)),
        (Rating(LOWEST_RATING + 1, 0), False, Rating(LOWEST_RATING, 1)),
        (Rating(HIGHEST_RATING - 1, 0), True, Rating(HIGHEST_RATING, 0)),
    ],
)
def test_a_game_against_an_equal_puzzle_moves_the_rating_by_half_of_k(before, has_won, after):
    assert before.after(before.value, has_won) == after


@pytest.mark.parametrize("language", ["en", "es", "fr", "pt", "de"])
def test_the_draw_follows_the_rating_to_both_ends_of_the_scale(language):
    asked, words = CasualDraw(4, False, None, [], set(), Random(1)), vocabulary_of(language)

    low, first, high = (draw_for(each, asked, words) for each in [600, 1400, 3000])

    assert (low.rating < 900, high.rating > 1900) == (True, True)
    assert abs(first.rating - 1250) <= 60


async def test_a_win_raises_the_rating_though_it_took_an_undo_and_another_is_rated(world):
    board = await world.slash("practice")
    assert (await rating(world), "Rated" in plain(board)) == (1400, True)
    board = await world.click(await world.guess_in_box(board, answer(world)[1]), "Undo")

    done = await win(world, board)

    first = await rating(world)
    assert 1490 < first < 1550
    assert f"rating: {first} (+{first - 1400})" in plain(done)
    await win(world, await world.click(done, "Another"))
    [(easier,), (harder,)] = world.sql("SELECT puzzle_rating FROM rated_games ORDER BY game_id")
    assert (await rating(world) > first, harder > easier) == (True, True)


@pytest.mark.parametrize("way", ["giving up with no move", "a hint", "over par"])
async def test_any_other_finish_is_a_loss(world, english, way):
    board = await world.slash("practice")
    if way == "a hint":
        done = await win(world, await world.click(board, "Hint"))
    elif way == "over par":
        longer = ladder_of(english, *ends(board), len(answer(world)))
        done = await world.guess_in_box(board, " ".join(longer))
    else:
        question = await world.click(board, "Give up")
        assert "loss" in plain(question)
        done = await world.click(question, "Yes, give up")

    now = await rating(world)
    assert 1090 < now < 1150
    assert f"rating: {now} (−{1400 - now})" in plain(done)


async def test_practice_with_any_option_is_unrated(world):
    for options in [{"length": 4}, {"par": 3}, {"clues": True}, {"start": "cold", "end": "warm"}]:
        done = await world.give_up(await world.slash("practice", **options))
        assert "rating" not in plain(done)
    await world.click(done, "Another")

    assert world.sql("SELECT * FROM rated_games") == world.sql("SELECT * FROM ratings") == []


async def test_asking_again_resumes_the_open_game_of_that_place(world):
    board, ladder = await world.slash("practice"), answer(world)
    await world.guess_in_box(board, ladder[1])
    await world.slash("practice", length=5)
    other = Server(world)
    elsewhere = await other.slash("practice", by=other.guild.add_member(world.alice.user))
    await world.restart()

    assert ends(elsewhere) != ends(board)
    assert climbed(await world.slash("practice")) == ladder[:2]
    assert "rating" in plain(await world.slash("guess", words=" ".join(ladder[2:])))


async def test_a_game_whose_end_is_blocked_is_not_resumed_and_costs_nothing(world):
    board = await world.slash("practice")
    await world.slash("words block", by=world.admin, word=ends(board)[1])

    assert ends(board)[1] not in ends(await world.slash("practice"))
    await world.give_up(board)
    assert await rating(world) == 1400


async def test_opening_or_finishing_many_times_at_once_counts_once_in_each_server(
    features, monkeypatch
):
    after = Rating.after  # A pause makes the transactions overlap, where they can.
    monkeypatch.setattr(Rating, "after", lambda *given: time.sleep(0.1) or after(*given))
    ratings, games = features.ratings.service, features.play.games
    boards = await asyncio.gather(*(ratings.open(7, server, None) for server in [1, 2, 3] * 3))
    actions = [GameAction(board.game.id, 7, None) for board in boards]

    await asyncio.gather(*map(games.give_up, actions))

    read = features.runtime.database.read
    changes = await read(lambda db: db.column("SELECT rating_change FROM rated_games"))
    assert len(changes) == await read(lambda db: db.value("SELECT losses FROM ratings")) == 3
    assert await ratings.rating_of(7) == 1400 + sum(changes)


async def test_the_solver_holds_back_the_pair_from_its_player_alone_until_the_finish(world):
    board = await world.slash("practice")
    start, end = ends(board)

    refusal = await world.slash("ladder", start=end, end=start)
    assert "rated puzzle" in plain(refusal)
    assert ends(await world.click(refusal, "Play")) == (start, end)
    assert "give away" in plain(await world.slash("practice", start=start, end=end))
    await world.alice.user.send_dm(f"!neighbors {start}")
    assert "rated puzzle" in plain(world.alice.user.dm_channel.last_message)
    assert " → " in plain(await world.slash("ladder", by=world.admin, start=start, end=end))
    await world.give_up(board)
    assert " → " in plain(await world.slash("ladder", start=start, end=end))


async def test_nothing_that_others_see_has_the_rating(world):
    card = await world.say("!practice")
    await world.say("!guess " + " ".join(answer(world)))
    done = await world.click(card, "Play")
    await world.click(done, "Share")
    stats = await world.slash("stats", by=world.admin, member=world.alice)

    secret = str(await rating(world))
    assert secret in plain(done)
    assert len(world.public()) >= 3
    for message in [*world.public(), stats]:
        assert secret not in plain(message)
        assert "rating" not in plain(message)


@pytest.mark.slow
async def test_a_tiny_list_is_rated_until_its_pairs_run_out(world):
    await upload(world, lines("nido nado dado dudo"))

    for _ in range(4):
        done = await win(world, await world.slash("practice"))

    assert len(world.sql("SELECT * FROM rated_games")) == 3
    assert "rating" not in plain(done)


async def test_the_rating_outlasts_its_games_and_is_exported_and_erased(world):
    await win(world, await world.slash("practice"))
    await world.slash("practice")
    earned, privacy = await rating(world), world.features.privacy.service
    data = json.loads(await privacy.export(world.alice.id, "".join))
    assert data["rating"] == [{"rating": earned, "losses": 0}]
    assert [game["rating_change"] for game in data["rated_games"]] == [earned - 1400, None]

    await world.wait(days=31)
    assert (world.sql("SELECT * FROM rated_games"), await rating(world)) == ([], earned)

    await world.slash("practice")
    await world.erase()
    assert world.sql("SELECT * FROM rated_games") == world.sql("SELECT * FROM ratings") == []
