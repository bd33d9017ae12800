import asyncio

from bot.features.play.service.games import GameAction
from bot.features.world.rules import GAVE_UP
from tests.facts import tells
from tests.world import Server, buttons, ends, ladder_of, plain


def answer(world):
    sql = "SELECT ladder FROM world_days JOIN puzzles USING (puzzle_id) ORDER BY number DESC"
    return world.sql(sql)[0][0].split()


async def solve_in_a_dm(world):
    user = world.alice.user
    await user.slash("daily")
    return (await user.slash("guess", words=" ".join(answer(world)))).response


async def test_it_is_one_puzzle_everywhere_with_figures_and_no_names(world, english):
    first = await solve_in_a_dm(world)
    assert plain(first).startswith("World daily #1 · Thu 1 Jan")
    assert "first to finish" in plain(first)
    elsewhere = Server(world, "Elsewhere")
    await world.env.settle()
    start, *_, end = best = answer(world)
    board = await elsewhere.slash("world", by=elsewhere.admin)
    assert ends(board) == (start, end)
    await elsewhere.give_up(board, by=elsewhere.admin)
    await world.slash("world", by=world.admin)
    await world.slash(
        "guess", by=world.admin, words=" ".join(ladder_of(english, start, end, len(best)))
    )

    again = plain(await world.slash("world"))
    assert tells(again, "3 players", "better", "100%")
    assert "par 33% · +1 33% · gave up 33%" in again
    assert "admin" not in again
    assert world.sql("SELECT * FROM results") == []


async def test_a_streak_grows_is_shared_is_spared_by_an_outage_and_ends(world):
    await solve_in_a_dm(world)
    await world.wait(days=1)
    assert "Streak: 2" in plain(await solve_in_a_dm(world))
    await world.wait(hours=23)
    await world.restart(hours=26)
    assert "Streak: 3" in plain(await solve_in_a_dm(world))
    await world.click(await world.slash("world"), "Share")
    [shared] = world.public()
    assert plain(shared).startswith("World daily #4 · Sun 4 Jan · alice")
    assert "streak 3" in plain(shared)
    assert "World daily #4" in plain(await world.click(shared, "Play", by=world.admin))

    await world.wait(days=2, hours=2)
    assert "Streak: 1" in plain(await solve_in_a_dm(world))


async def test_a_game_can_be_finished_for_an_hour_after_its_day(world):
    late, too_late = await world.slash("world"), await world.slash("world", by=world.admin)
    words = " ".join(answer(world))
    await world.wait(days=1, minutes=59)
    done = await world.guess_in_box(late, words)
    assert "World daily #2" in plain(await world.click(done, "World daily"))
    assert "Streak: 1" in plain(done)
    await world.wait(minutes=2)
    assert "has closed" in plain(await world.click(too_late, "Guess", by=world.admin))


async def test_the_spoiler_guard_covers_it_for_everyone(world):
    await solve_in_a_dm(world)
    start, *_, end = answer(world)
    warning = await world.say(f"!ladder {start} {end}", by=world.admin)
    assert tells(plain(warning), "give away", "world daily")
    assert ends(await world.click(warning, "Play", by=world.admin)) == (start, end)
    assert "could give away" in plain(await world.slash("practice", start=start, end=end))
    assert buttons(await world.say(f"!ladder {start} {end}")) == ["Show me"]
    await world.wait(days=1, hours=1)
    assert "steps" in plain(await world.say(f"!ladder {start} {end}", by=world.admin))


async def test_it_outlasts_an_erasure_and_a_sweep(world):
    await solve_in_a_dm(world)
    best = answer(world)
    with world.env.time_context():
        await world.features.privacy.service.erase(world.alice.id)
        await world.features.privacy.service.sweep(lambda server_id: False)
    assert (answer(world), world.sql("SELECT * FROM games")) == (best, [])


async def test_a_crowd_gets_one_puzzle_and_is_counted_once_each(features):
    async def give_up(user_id):
        game = (await features.world.service.open(user_id, None)).game
        await features.play.games.give_up(GameAction(game.id, user_id, None))
        return game.puzzle_id

    assert len({*await asyncio.gather(*map(give_up, range(1, 41)))}) == 1
    game = (await features.world.service.open(1, None)).game
    assert (await features.world.service.view(game)).tally == {GAVE_UP: 40}


async def test_erasure_gives_no_second_try(world):
    await world.give_up(await world.slash("world"))
    await world.click(
        await world.click(await world.slash("privacy"), "Erase my data"), "Yes, erase"
    )
    assert "no second try" in plain(await world.slash("world"))
    await world.wait(days=1, hours=2)
    assert world.sql("SELECT * FROM played_marks") == []


async def test_the_new_board_leads_back_to_a_game_that_can_still_be_finished(world):
    await world.slash("world")
    await world.wait(days=1, minutes=5)
    back = await world.click(await world.slash("world"), "Back to #1")
    assert plain(back).startswith("World daily #1")
