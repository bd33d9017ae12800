import re

import pytest

from tests.facts import tells
from tests.world import Server, buttons, ladder_of, plain, text_of


def rows(board):
    return plain(board).splitlines()[1:]


async def streaks(server):
    return rows(await server.slash("leaderboard", period="streak"))


async def test_no_players(world):
    for period in ["", "today", "This Week", "monthly", "all time"]:
        assert "No results yet" in text_of(await world.say(f"!leaderboard {period}"))
    await world.slash("daily")
    assert "No results yet" in text_of(await world.slash("leaderboard"))
    assert "Nobody has a streak" in text_of(await world.say("!leaderboard streaks"))
    assert "Usage" in text_of(await world.say("!leaderboard decade"))


async def test_ties_share_a_rank_and_members_who_left_keep_their_names(world, english):
    bob, carol, dave = (
        world.member("bob", nick="Bobby"),
        world.member("carol"),
        world.member("dave"),
    )
    await world.solve(by=bob)
    await world.solve(by=carol)
    answer = world.answer()
    await world.slash("guess", words=" ".join(ladder_of(english, answer[0], answer[-1], 6)))
    await world.give_up(await world.slash("daily", by=dave), by=dave)
    world.guild.remove_member(bob)
    await world.restart()

    assert text_of(await world.say("!leaderboard today")).splitlines() == [
        "**Leaderboard** · Daily #1",
        "`1` Bobby · 10 pts ⭐",
        "`1` carol · 10 pts ⭐",
        "`3` **alice · 8 pts**",
        "`4` dave · 0 pts",
        "-# 2 players share place 1",
        "-# 4 players",
    ]
    assert "`–` admin · not ranked yet" in rows(await world.slash("leaderboard", by=world.admin))


async def test_a_crowded_day_lists_ties_as_they_finished_and_shows_the_spread(world):
    members = [world.member(f"p{number}") for number in range(13)]
    await world.give_up(await world.slash("daily"))
    for member in reversed(members):
        await world.wait(seconds=1)
        await world.solve(by=member)
    await world.slash("scores ban", by=world.admin, member=members[12])
    await world.slash("scores void", by=world.admin, member=members[11], number=1)

    board = rows(await world.slash("leaderboard", period="today"))

    assert [row.split()[:2] for row in board[:10]] == [["`1`", f"p{n}"] for n in range(10, 0, -1)]
    assert "-# 11 players share place 1" in board
    assert board[-2:] == [f"`10` {'█' * 8} 11", "` 0` █ 1"]


async def test_names_stay_text(world):
    names = [
        "**a**_b_||c||`d`",
        "@everyone <@1>",
        "[x](http://a.b)",
        "discord.gg/abc",
        "a\n# b" * 6,
    ]
    for nick in [*names, "\u202eשלום"]:
        await world.solve(by=world.member("player", nick=nick))

    assert text_of(await world.slash("leaderboard")).splitlines()[1:7] == [
        f"`1` {name} · 10 pts ⭐"
        for name in [
            r"\*\*a\*\*\_b\_\|\|c\|\|\`d\`",
            "@\u200beveryone \\<@\u200b1\\>",
            r"\[x\](http\://a.b)",
            "discord.\u200bgg/abc",
            r"a\# ba\# ba\# ba\# ba\# …",
            "\u2068שלום\u2069",
        ]
    ]


@pytest.mark.parametrize(("period", "unit"), [("all", "pt"), ("streak", "day")])
async def test_five_thousand_players(world, period, unit):
    await world.solve()
    world.sql(
        """WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 4999)
           INSERT INTO players (server_id, user_id, name, seen_at, streak, last_solved)
           SELECT ?, i, 'p' || i, 0, 2000 - (i - 1) / 4, 1 FROM n""",
        world.guild.id,
    )
    world.sql(
        """INSERT INTO totals (server_id, period, user_id, points)
           SELECT server_id, 'all', user_id, streak FROM players WHERE seen_at = 0"""
    )

    first = await world.slash("leaderboard", period=period)
    assert buttons(first) == ["Next", "Today", "Week", "Month", "All time", "Streaks"]
    assert re.fullmatch(rf"`5000` alice · 10? {unit}s?( ⭐)?", rows(first)[11])
    assert rows(first)[12:14] == ["-# 4 players share place 1", "-# 4 players share place 9"]
    copy = await world.click(first, "Next", by=world.admin)
    assert (copy.ephemeral, "admin" in text_of(copy), "page 1 " in text_of(first)) == (True,) * 3

    second = await world.click(first, "Next")
    assert second.id == first.id
    assert [row.split()[0].strip("`") for row in rows(second)[:10]] == (
        ["9"] * 2 + ["13"] * 4 + ["17"] * 4
    )
    assert rows(second)[0] == f"`9` p11 · 1,998 {unit}s"
    assert rows(second)[-1] == "-# 5,000 players · page 2 of 500"


async def test_one_servers_new_week_blanks_no_other_board(world):
    east = Server(world)
    await east.slash("settings timezone", by=east.admin, timezone="tokyo")
    await world.solve()
    await east.solve()

    await world.wait(days=3, hours=16)  # Monday in Tokyo, Sunday in UTC.

    assert "No results yet" in text_of(await east.slash("leaderboard"))
    assert "10 pts" in text_of(await east.slash("leaderboard", period="month"))
    assert "10 pts" in text_of(await world.slash("leaderboard"))


@pytest.mark.parametrize(("hours_down", "streak"), [([6, 0], 1), ([6.1, 0], 2), ([3, 3.2], 2)])
async def test_an_outage_of_over_six_hours_ends_no_streak(world, hours_down, streak):
    await world.solve()
    await world.wait(hours=25)
    for hours in hours_down:
        await world.restart(hours=hours)
    await world.wait(days=1)

    assert ("alice · 1 day" in (await streaks(world))[0]) == (streak == 2)
    assert f"Streak: {streak}" in text_of(await world.solve())


async def test_a_freeze_covers_a_day_that_nobody_opened(world):
    for _ in range(7):
        board = await world.solve()
        await world.wait(days=1)
    assert tells(text_of(board), "Streak: 7", "1 freeze")

    await world.wait(days=1, hours=2)
    assert (await streaks(world))[0] == "`1` alice · 7 days"
    await world.give_up(await world.slash("daily"))
    assert "Nobody has a streak" in (await streaks(world))[0]


async def test_giving_up_takes_a_streak_off_the_board_and_out_of_the_ranks(world):
    bob, cyd = world.member("bob"), world.member("cyd")
    for players in [[bob, cyd], [world.alice, bob, cyd]]:
        for player in players:
            await world.solve(player)
        await world.wait(days=1)
    await world.give_up(await world.slash("daily", by=bob), bob)

    lines = plain(await world.say("!leaderboard streak")).splitlines()
    assert lines[1:] == ["`1` cyd · 2 days", "`2` alice · 1 day", "-# 2 players"]


async def test_a_button_shows_each_period_and_others_get_their_own_copy(world):
    await world.solve()
    board = await world.slash("leaderboard")

    for label, heading in [
        ("Today", "Daily #1"),
        ("Month", "January 2026"),
        ("Streaks", "streaks"),
    ]:
        turned = await world.click(board, label)
        assert (turned.id, plain(turned).splitlines()[0]) == (board.id, f"Leaderboard · {heading}")
    copy = await world.click(board, "All time", by=world.admin)
    assert (copy.ephemeral, "all time" in text_of(copy), "streaks" in text_of(board)) == (True,) * 3
