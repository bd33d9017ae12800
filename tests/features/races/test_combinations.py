"""A race, and something else that happens while it is on."""

import pytest

from tests.features.races.party import Party
from tests.world import ends, plain


@pytest.fixture
def bob(world):
    return world.member("bob")


async def test_playing_the_daily_in_the_lobby_does_not_lose_the_race_board(world, bob):
    daily = await world.slash("daily", by=bob)
    party = await Party.open(world, bob)
    await world.guess_in_box(daily, world.answer()[1], bob)

    await party.press("Start")
    await party.wait(5)

    assert ends(party.card)[0].upper() in plain(party.board(bob))


async def test_a_loser_who_leaves_does_not_take_the_win_away(world, bob):
    party = await Party.in_round_one(world, bob, rounds=1)
    await world.click(await world.give_up(party.board(bob), bob), "Leave", bob)

    await party.solve()

    assert "alice wins" in plain(party.podiums()[0])
    assert "1 played · 1 won" in plain(await world.slash("stats"))


async def test_a_race_in_which_nobody_scores_has_no_podium_and_is_not_counted(world, bob):
    party = await Party.in_round_one(world, bob, rounds=1)
    await party.step()
    for player in (world.alice, bob):
        await world.give_up(party.board(player), player)

    assert (party.state()[2], party.podiums()) == ("finished", [])
    assert world.sql("SELECT * FROM race_records") == []


async def test_a_finisher_who_is_then_banned_gives_up_their_place(world, bob):
    party = await Party.in_round_one(world, bob)
    await party.solve(bob)
    await world.slash("scores ban", by=world.admin, member=bob)

    await party.solve()

    assert party.scores()[world.alice.id] == 13


async def test_nobody_waits_for_a_racer_who_has_erased_their_data(world, bob):
    party = await Party.in_round_one(world, bob)
    await party.solve()

    await world.erase(bob)
    await party.wait(2)

    assert party.state() == ("break", 1, None)


async def test_a_member_cannot_ask_the_solver_in_a_dm_and_then_join(world, bob):
    await world.slash("daily", by=bob)
    party = await Party.in_round_one(world)
    start, *_, end = party.answer()

    await bob.send_dm(f"!ladder {start} {end}")

    assert "round of a race" in plain(bob.user.dm_channel.history()[-1])
