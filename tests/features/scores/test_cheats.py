"""Voiding a range with a reason, and bans."""

import json

import pytest

from bot.db.checks import require_consistent
from tests.facts import tells
from tests.world import plain


async def scores(world, typed):
    return plain(await world.say(f"!scores {typed}", by=world.admin))


async def shown(world, typed):
    offer = await world.say(f"!scores {typed}", by=world.admin)
    return plain(await world.click(offer, "Show me", by=world.admin))


async def play_days(world, count, *players):
    for _ in range(count):
        for each in players:
            await world.solve(by=each)
        await world.wait(days=1)


@pytest.mark.parametrize("typed", ["2-9 reason:", "#2 to #4: Reason: ", "2 – 4 reason: "])
async def test_a_range_is_voided_with_its_reason_and_restored_as_one(world, typed):
    await play_days(world, 4, world.alice)
    reason = "**solver** @everyone `x` <@1>"
    answer = await scores(world, f"void alice {typed}{reason}")
    assert tells(answer, "3 results", "alice", "#2", "#4")
    assert "10 pts" in await world_board(world)
    log = (
        (await world.slash("scores log", by=world.admin)).message.components[0].children[0].content
    )
    assert (
        f"voided #2–4 of {world.alice.mention}: `**solver** @\u200beveryone 'x' <@\u200b1>`" in log
    )

    assert "3 results" in await scores(world, "restore alice")
    assert "40 pts" in await world_board(world)


async def world_board(world, period="all"):
    return plain(await world.slash("leaderboard", period=period))


@pytest.mark.database("sqlite")
async def test_what_is_neither_a_range_nor_a_reason_voids_nothing(world):
    await world.solve()
    for typed, why in [
        ("4-2", "A range needs"),
        ("1-999", "366 puzzles at most"),
        ("5-9", "#5 to #9"),
        ("1 2", "not the number"),
        ("-1", "not the number"),
        ("yesterday", "not the number"),
        ("1 " + "x" * 151, "150 characters"),
    ]:
        assert why in await scores(world, f"void alice {typed}"), typed
    assert world.sql("SELECT * FROM results WHERE is_voided") == []
    assert "Reason: `used a solver`" in await scores(world, "void alice used a solver")


async def test_a_ban_hides_a_member_everywhere_and_deletes_nothing(world):
    await world.set_up()
    bob = world.member("bob")
    await play_days(world, 2, bob, world.alice)
    await world.wait(hours=2)
    before = [await world_board(world, period) for period in ("all", "streak")]
    assert "Banned" in plain(
        await world.slash("scores ban", by=world.admin, member=bob, reason="why")
    )
    await world.wait(minutes=1)

    for text in [await world_board(world, period) for period in ("all", "week", "streak")]:
        assert ("alice" in text, "bob" in text) == (True, False)
    assert ("bob" in plain(world.cards()[-1]), "1 finished" in plain(world.cards()[-1])) == (
        False,
        True,
    )
    assert "banned already" in await scores(world, "ban bob")
    await world.features.runtime.database.read(lambda db: require_consistent(db, world.location))

    await scores(world, "unban bob sorry")
    assert [await world_board(world, period) for period in ("all", "streak")] == before
    log = await shown(world, "log")
    assert (f"banned {bob.mention}: `why`" in log, "`sorry`" in log) == (True, True)


async def test_results_made_under_a_ban_count_after_it(world):
    await scores(world, "ban alice")
    assert "off this server's leaderboards" in plain(await world.solve())
    assert "alice" not in await world_board(world, "today")
    await scores(world, "unban alice")
    assert "10 pts" in await world_board(world, "today")


async def test_erasure_is_no_way_out_of_a_ban(world):
    await scores(world, "ban alice a private matter")
    privacy = world.features.privacy.service
    exported = json.loads(await privacy.export(world.alice.id, "".join))
    assert exported["bans"] == [{"server_id": str(world.guild.id)}]
    assert exported["actions_on_results"][0]["reason"] == "a private matter"

    await privacy.erase(world.alice.id)
    await world.solve()
    assert "alice" not in await world_board(world)
    assert "private matter" not in await shown(world, "log")


@pytest.mark.database("sqlite")
async def test_words_that_name_puzzles_never_pass_for_a_reason(world):
    await play_days(world, 4, world.alice)
    await world.solve()
    for typed, voided in [
        ("puzzle 3", [3]),
        ("day 2 cheating", [2]),
        ("number:3", [3]),
        ("from 2 to 4", [2, 3, 4]),
        ("2 through 3", [2, 3]),
        ("reason: took 2 seconds", [5]),
        ("this week", []),
        ("on Monday", []),
        ("2 and 3", []),
    ]:
        await scores(world, f"void alice {typed}")
        rows = world.sql("SELECT number FROM results WHERE is_voided ORDER BY 1")
        assert [number for (number,) in rows] == voided, typed
        await scores(world, "restore alice")


async def test_half_a_name_bans_nobody_and_bans_can_be_listed(world):
    world.member("sam")
    smith = world.member("smith", nick="sam smith")
    assert "in quotes" in await scores(world, "ban sam smith cheating")
    assert "Nobody is banned" in await shown(world, "bans")
    await scores(world, 'ban "sam smith" cheating')
    await world.erase(smith)
    assert (await shown(world, "bans")).splitlines()[1:] == [f"{smith.mention} `{smith.id}`"]


async def test_a_ban_takes_a_name_off_an_open_challenge(world):
    card = await world.say("!challenge cold warm", by=world.admin)
    await world.guess_in_box(await world.click(card, "Play"), "cord card ward warm")
    await world.wait(minutes=2)
    assert "alice" in plain(world.public()[0])
    await scores(world, "ban alice")
    await world.wait(minutes=1)
    assert "alice" not in plain(world.public()[0])
