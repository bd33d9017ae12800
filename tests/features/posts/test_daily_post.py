import re
from datetime import UTC, datetime

import discord
import pytest

from bot.runtime.job_runner import JobRunner
from tests.facts import tells
from tests.world import Server, ends, text_of


def posted(server):
    return [
        re.match(r"\*\*Daily (.*)\*\* · (.*) ·", text_of(card)).groups() for card in server.cards()
    ]


async def settings_text(server):
    return text_of(await server.slash("settings show", by=server.admin))


async def test_the_bots_own_loop_posts_on_the_minute(world):
    await world.wait(hours=23, minutes=58, seconds=20)
    await world.set_up()

    await world.env.advance_time(99)
    assert len(world.cards()) == 1
    await world.env.advance_time(2)
    assert posted(world) == [("#1", "Thu 1 Jan"), ("#2", "Fri 2 Jan")]
    assert world.sql("SELECT * FROM outages") == []


async def test_a_restart_does_not_post_twice_and_downtime_posts_todays_only(world):
    await world.set_up()
    await world.restart()
    await world.wait(days=1)
    await world.restart()
    await world.restart(days=3, hours=5)
    await world.restart()

    assert posted(world) == [("#1", "Thu 1 Jan"), ("#2", "Fri 2 Jan"), ("#5", "Mon 5 Jan")]


@pytest.mark.parametrize(
    ("start", "hour", "post_times"),
    [
        # 02:00 does not exist on 8 March, and 01:00 comes twice on 1 November.
        (datetime(2026, 3, 7, 12, tzinfo=UTC), 2, ["08 07:00", "09 06:00"]),
        (datetime(2026, 10, 31, 12, tzinfo=UTC), 1, ["01 05:00", "02 06:00"]),
    ],
)
async def test_the_clock_change_repeats_no_puzzle(open_world, start, hour, post_times):
    world = await open_world(start=start)
    await world.set_up(timezone="new york", hour=hour)
    for _ in range(48):
        await world.wait(hours=1)

    assert [f"{card.created_at:%d %H:%M}" for card in world.cards()[1:]] == post_times
    assert len({text_of(card).splitlines()[1] for card in world.cards()}) == 3


@pytest.mark.parametrize(
    ("change", "next_posts"),
    [
        ("hour 9", ["02 09:00 Fri 2 Jan", "03 09:00 Sat 3 Jan"]),
        ("timezone los angeles", ["02 08:00 Fri 2 Jan", "03 08:00 Sat 3 Jan"]),
        ("timezone tokyo", ["01 15:00 Fri 2 Jan", "02 15:00 Sat 3 Jan"]),
        # There, Friday begins 11 hours into this puzzle: too soon, so it is skipped.
        ("timezone auckland", ["02 11:00 Sat 3 Jan", "03 11:00 Sun 4 Jan"]),
    ],
)
async def test_a_new_zone_or_hour_applies_from_the_next_puzzle(world, change, next_posts):
    await world.set_up()
    await world.solve()
    await world.wait(hours=2)
    await world.say(f"!settings {change}", by=world.admin)
    while len(world.cards()) < 2:
        await world.wait(hours=1)
    assert "Streak: 2" in text_of(await world.solve())
    while len(world.cards()) < 3:
        await world.wait(hours=1)

    times = [f"{card.created_at:%d %H:%M}" for card in world.cards()]
    assert [f"{t} {day}" for t, (_, day) in zip(times, posted(world), strict=True)][
        1:
    ] == next_posts


async def test_the_post_can_be_turned_off_and_moved_without_a_repeat(world):
    other = world.guild.create_text_channel("games")
    await world.set_up()
    await world.slash("settings channel", by=world.admin, channel=other)
    await world.wait(minutes=2)
    assert world.cards(other) == []

    await world.slash("settings post", by=world.admin, enabled=False)
    await world.wait(days=1)
    assert world.cards(other) == []
    await world.slash("settings post", by=world.admin, enabled=True)
    await world.wait(minutes=1)
    assert (len(world.cards()), len(world.cards(other))) == (1, 1)


async def test_one_servers_failure_stops_no_other_and_is_not_retried_in_a_loop(world):
    deleted, refused, broken, healthy = (Server(world) for _ in range(4))
    for server in [deleted, refused, broken, healthy]:
        await server.set_up()
    await world.env.bot.get_channel(deleted.channel.id).delete()
    deleted.channel = deleted.guild.create_text_channel("new")
    path = f"/channels/{refused.channel.id}/messages"
    world.env.inject_error("POST", path, status=403, code=50013)
    world.sql("INSERT INTO settings VALUES (?, 'timezone', 'Mars/Olympus')", broken.guild.id)

    await world.wait(days=1)
    for _ in range(5):
        await world.wait(minutes=30)

    assert len(healthy.cards()) == 2
    assert len(world.requests("POST", path)) == 2
    assert "channel has been deleted" in await settings_text(deleted)
    assert tells(await settings_text(refused), "post failed", "refused")
    assert all(str(broken.guild.id) in error.getMessage() for error in world.claim_errors())

    await world.wait(days=1)
    assert world.claim_errors()
    assert posted(refused)[-1][0] == "#3"
    assert "⚠️" not in await settings_text(refused)


async def test_passing_trouble_is_retried_less_and_less_often(world):
    await world.set_up()
    world.env.inject_error("POST", "/channels/*/messages", status=503, times=3)

    await world.wait(days=1)
    assert "I will try again" in await settings_text(world)
    for _ in range(10):
        await world.wait(minutes=1)

    assert f"{world.cards()[1].created_at:%H:%M}" == "00:07"
    nonces = [request.json["nonce"] for request in world.requests("POST", "/messages")]
    assert (len(nonces), len(set(nonces))) == (5, 2)


async def test_a_failed_tick_does_not_stop_the_next(world, monkeypatch):
    await world.set_up()
    with monkeypatch.context() as patch:
        patch.setattr(JobRunner, "start_due", lambda *_: 1 / 0)
        await world.wait(days=1)
    assert len(world.claim_errors()) == 1

    await world.wait(minutes=1)
    assert len(world.cards()) == 2


async def test_a_day_cut_short_by_an_admin_ends_no_streak_and_its_card_is_corrected(world):
    await world.set_up()
    await world.solve()
    await world.wait(days=1, hours=2)
    await world.say("!settings timezone tokyo", by=world.admin)
    await world.wait(minutes=1)
    assert "Next puzzle <t:1767366000:R>" in text_of(world.cards()[1])  # 15:00 on the 2nd.

    await world.wait(hours=16)
    assert "Streak: 2" in text_of(await world.solve())


async def test_a_change_of_schedule_leaves_unopened_days_as_they_were(world):
    await world.solve()
    await world.wait(days=2, hours=1)
    await world.say("!settings hour 5", by=world.admin)
    assert world.sql("SELECT (ends_at - starts_at) / 3600 FROM days") == [(24,), (24,), (29,)]


async def test_a_failed_setup_in_a_second_channel_is_retried(world):
    other = world.guild.create_text_channel("games")
    await world.set_up()
    world.env.inject_error("POST", f"/channels/{other.id}/messages", status=503)

    assert "try again" in text_of(await world.slash("setup", by=world.admin, channel=other))
    await world.wait(minutes=2)

    assert len(world.cards(other)) == 1


async def test_setup_replaces_a_post_that_was_deleted(world):
    await world.set_up()
    await world.cards()[0].delete()
    await world.wait(seconds=5)
    await world.set_up()

    assert len(world.cards()) == 1
    assert len({request.json["nonce"] for request in world.requests("POST", "/messages")}) == 2


async def test_a_server_that_the_bot_has_left_is_left_alone(world, caplog):
    await world.set_up()
    await world.env.bot.get_guild(world.guild.id).leave()
    await world.wait(days=2)
    assert (world.sql("SELECT COUNT(*) FROM puzzles"), caplog.records) == ([(1,)], [])


async def test_time_without_a_gateway_is_an_outage_even_before_the_next_tick(world, monkeypatch):
    await world.solve()
    await world.wait(days=1)
    monkeypatch.setattr(discord.ShardInfo, "is_closed", lambda _: True)
    for _ in range(24 * 15):
        world.env.backend.clock.advance(240)
        await world.env.settle()

    assert "Streak: 2" in text_of(await world.solve())


async def test_setup_starts_the_waits_between_retries_afresh(world):
    await world.set_up()
    world.env.inject_error("POST", "/channels/*/messages", status=503, times=6)
    await world.wait(days=1)
    for _ in range(4):
        await world.wait(minutes=10)

    await world.set_up()
    assert len(world.cards()) == 1
    await world.wait(minutes=1)
    assert len(world.cards()) == 2


async def test_a_closed_card_says_so_and_opens_its_own_puzzle(world):
    await world.set_up()
    typed = await world.say("!daily", by=world.admin)
    assert "Next puzzle" not in text_of(typed)  # It is never edited.
    await world.wait(days=1, minutes=30)
    too_late = await world.click(typed, "Play")
    assert tells(text_of(too_late), "#1", "no longer", "started")
    assert ends(await world.click(too_late, "Play today's puzzle")) == ends(world.cards()[-1])

    await world.wait(minutes=31)
    closed, _, todays = world.cards()
    assert ("has closed" in text_of(closed), "Next puzzle" in text_of(closed)) == (True, False)
    assert "Next puzzle" in text_of(todays)
    for card, label in [(closed, "Archive #1"), (typed, "Play")]:
        assert ends(await world.click(card, label)) == ends(closed) != ends(todays)


async def test_the_last_card_closes_though_no_other_follows(world):
    await world.set_up()
    await world.slash("settings post", by=world.admin, enabled=False)
    await world.wait(days=1, hours=1)
    assert ["has closed" in text_of(card) for card in world.cards()] == [True]
    assert world.sql("SELECT * FROM jobs") == []
