import re
from datetime import UTC, datetime

import pytest

from bot.services.posts import PostService
from tests.chat.world import Server


async def set_up(server, **options):
    await server.slash("setup", by=server.admin, channel=server.channel, **options)


def posted(server):
    return [
        re.match(r"\*\*Daily (.*)\*\* · (.*)", card.content).groups() for card in server.cards()
    ]


async def settings_text(server):
    return (await server.slash("settings show", by=server.admin)).content


async def test_the_bots_own_loop_posts_on_the_minute(world):
    await world.wait(hours=23, minutes=58, seconds=20)
    await set_up(world)

    await world.env.advance_time(99)
    assert len(world.cards()) == 1
    await world.env.advance_time(2)
    assert posted(world) == [("#1", "Thu 1 Jan"), ("#2", "Fri 2 Jan")]
    assert world.sql("SELECT * FROM outages") == []


async def test_a_restart_does_not_post_twice_and_downtime_posts_todays_only(world):
    await set_up(world)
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
    await set_up(world, timezone="new york", hour=hour)
    for _ in range(48):
        await world.wait(hours=1)

    assert [f"{card.created_at:%d %H:%M}" for card in world.cards()[1:]] == post_times
    assert len({card.content.splitlines()[1] for card in world.cards()}) == 3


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
    await set_up(world)
    await world.solve()
    await world.wait(hours=2)
    await world.say(f"!settings {change}", by=world.admin)
    while len(world.cards()) < 2:
        await world.wait(hours=1)
    assert "Streak: 2" in (await world.solve()).content
    while len(world.cards()) < 3:
        await world.wait(hours=1)

    times = [f"{card.created_at:%d %H:%M}" for card in world.cards()]
    assert [f"{t} {day}" for t, (_, day) in zip(times, posted(world), strict=True)][
        1:
    ] == next_posts


async def test_the_post_can_be_turned_off_and_moved_without_a_repeat(world):
    other = world.guild.create_text_channel("games")
    await set_up(world)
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
        await set_up(server)
    await world.env.bot.get_channel(deleted.channel.id).delete()
    deleted.channel = deleted.guild.create_text_channel("new")
    path = f"/channels/{refused.channel.id}/messages"
    world.env.inject_error("POST", path, status=403, code=50013)
    world.sql("UPDATE servers SET timezone = 'Mars/Olympus' WHERE server_id = ?", broken.guild.id)

    await world.wait(days=1)
    for _ in range(5):
        await world.wait(minutes=30)

    assert len(healthy.cards()) == 2
    assert len(world.requests("POST", path)) == 2
    assert "channel has been deleted" in await settings_text(deleted)
    assert "The last post failed. Discord refused" in await settings_text(refused)
    assert all(str(broken.guild.id) in error.getMessage() for error in world.claim_errors())

    await world.wait(days=1)
    assert world.claim_errors()
    assert posted(refused)[-1][0] == "#3"
    assert "⚠️" not in await settings_text(refused)


async def test_passing_trouble_is_retried_less_and_less_often(world):
    await set_up(world)
    world.env.inject_error("POST", "/channels/*/messages", status=503, times=3)

    await world.wait(days=1)
    assert "I will try again" in await settings_text(world)
    for _ in range(10):
        await world.wait(minutes=1)

    assert f"{world.cards()[1].created_at:%H:%M}" == "00:07"
    nonces = [request.json["nonce"] for request in world.requests("POST", "/messages")]
    assert (len(nonces), len(set(nonces))) == (5, 2)


async def test_a_failed_tick_does_not_stop_the_next(world, monkeypatch):
    await set_up(world)
    with monkeypatch.context() as patch:
        patch.setattr(PostService, "post_due", lambda *_: 1 / 0)
        await world.wait(days=1)
    assert len(world.claim_errors()) == 1

    await world.wait(minutes=1)
    assert len(world.cards()) == 2
