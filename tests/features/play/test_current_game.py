"""A typed command acts on the game that the player last used and can still play."""

import pytest

from tests.world import climbed, plain


@pytest.fixture(autouse=True)
async def cold_to_warm(world):
    await world.rig("cold cord card ward warm")


def hints(world):
    return world.sql("SELECT mode, puzzle_id FROM hints JOIN games USING (game_id)")


async def test_yesterdays_daily_takes_every_command_until_it_closes(world):
    await world.wait(hours=23, minutes=56)
    await world.slash("guess", words="cord")
    await world.wait(minutes=5)

    assert climbed(await world.slash("guess", words="card")) == ["cold", "cord", "card"]
    assert climbed(await world.slash("undo")) == ["cold", "cord"]
    await world.slash("hint")
    assert "Daily #1" in plain(await world.slash("giveup"))
    assert (hints(world), world.sql("SELECT COUNT(*) FROM games")) == ([("daily", 1)], [(1,)])

    await world.wait(hours=1)
    assert "no game open" in plain(await world.slash("hint"))
    assert "Daily #2" in plain(await world.slash("guess", words="zzzz"))


async def test_a_duel_accepted_before_midnight_takes_a_guess_after_it(world):
    await world.wait(hours=23, minutes=50)
    await world.admin.click(await world.slash("duel", member=world.admin), label="Accept")
    [(ladder,)] = world.sql("SELECT ladder FROM duels JOIN puzzles USING (puzzle_id)")
    await world.wait(minutes=11)

    assert climbed(await world.slash("guess", words=ladder.split()[1])) == ladder.split()[:2]
    assert world.sql("SELECT DISTINCT mode FROM games") == [("duel",)]


@pytest.mark.parametrize("command", ["hint", "undo", "giveup"])
async def test_only_a_guess_begins_the_daily(world, command):
    await world.give_up(await world.slash("practice"))

    assert "no game open" in plain(await world.say(f"!{command}"))
    assert (world.sql("SELECT mode FROM games"), hints(world)) == ([("practice",)], [])


async def test_a_servers_daily_that_was_last_opened_in_a_dm_is_still_its_game(world):
    await world.slash("guess", words="cord")
    refusal = (await world.alice.user.slash("neighbors", word="cold")).response
    await world.alice.user.click(refusal, label="Play")

    assert climbed(await world.slash("undo")) == ["cold"]


async def test_a_game_left_on_an_earlier_day_does_not_take_a_guess_that_fits_the_daily(world):
    await world.slash("practice", start="hold", end="fort")
    await world.wait(days=2)
    await world.rig("cold bold bolt boat")

    assert climbed(await world.slash("guess", words="bold")) == ["cold", "bold"]
