import asyncio
from itertools import pairwise

import pytest

from bot.chat.client import now
from bot.features.reminders import service
from bot.runtime import pacer
from tests.facts import tells
from tests.world import buttons, ends, plain


def dms(world):
    history = world.alice.user.dm_channel.history()
    return [m for m in history if m.author.bot and "is waiting" in m.content]


async def test_one_dm_at_their_hour_and_only_if_they_have_not_played(world):
    assert "18:00 `Europe/Paris`" in plain(await world.say("!remind me at 6pm paris"))
    await world.wait(hours=16, minutes=59)
    assert dms(world) == []
    world.die_after("POST", "/messages")
    await world.wait(minutes=1)
    await world.restart(minutes=10)
    [dm] = dms(world)
    assert tells(plain(dm), "Daily #1", "waiting", "Test")

    await world.wait(hours=12)
    await world.solve()
    await world.wait(hours=13)
    assert len(dms(world)) == 1
    await world.wait(days=1)
    _, dm = dms(world)
    assert ends(await world.click(dm, "Play", world.alice.user)) == ends(await world.slash("daily"))


async def test_one_that_fell_in_an_outage_is_sent_late_unless_its_puzzle_is_over(world):
    await world.slash("daily")
    await world.slash("remind", hour=18)
    await world.restart(hours=21)
    assert len(dms(world)) == 1
    await world.restart(hours=30)
    assert len(dms(world)) == 1
    await world.wait(hours=15)
    assert len(dms(world)) == 2


@pytest.mark.parametrize("how", ["button", "prefix", "slash", "closed", "left", "erased"])
async def test_what_ends_it(world, how):
    await world.slash("remind")
    await world.wait(hours=18)
    [dm] = dms(world)
    if how == "button":
        await world.click(dm, "Stop reminders", world.alice.user)
    elif how == "prefix":
        await world.say("!remind Off.")
    elif how == "slash":
        await world.slash("remind", off=True)
    elif how == "closed":
        world.env.inject_error("POST", "/channels/*/messages", status=403, code=50007)
    elif how == "left":
        world.guild.remove_member(world.alice)
    else:
        await world.erase()
    await world.wait(days=1)
    assert len(dms(world)) == 1
    assert world.sql("SELECT * FROM reminders") == world.sql("SELECT * FROM jobs") == []


async def test_a_long_absence_ends_it_with_a_last_word(world):
    await world.slash("remind", hour=9)
    await world.wait(hours=9)
    for _ in range(16):
        await world.wait(days=1)
    assert ["this is the last" in plain(dm) for dm in dms(world)] == [False] * 14 + [True]


async def test_trouble_at_discord_does_not_end_it(world):
    await world.slash("remind", hour=9)
    world.env.inject_error("POST", "/channels/*/messages", status=500)
    await world.wait(hours=9)
    await world.wait(minutes=2)
    assert len(dms(world)) == 1


async def test_in_a_dm_it_is_for_the_world_daily_and_replaces_the_other(world):
    await world.slash("remind", hour=9)
    await world.alice.send_dm("!remind 10")
    await world.wait(hours=11)
    [dm] = dms(world)
    assert (plain(dm)[:14], buttons(dm)) == ("World daily #1", ["Play", "Stop reminders"])


@pytest.mark.database("sqlite")
@pytest.mark.parametrize(
    ("typed", "why"), [("25", "not a whole hour"), ("18:30", "not a whole"), ("soon", "time zone")]
)
async def test_a_bad_time_is_told_why(world, typed, why):
    assert why in plain(await world.say(f"!remind {typed}"))
    assert world.sql("SELECT * FROM reminders") == []


@pytest.mark.database("sqlite")
async def test_it_is_read_as_people_say_it(world):
    for typed, answer in [
        ("me every day at 9", "09:00 `UTC`"),
        ("me at noon in london", "12:00 `Europe/London`"),
        ("status", "12:00 `Europe/London`"),
        ("off please", "Stopped"),
    ]:
        assert answer in plain(await world.say(f"!remind {typed}")), typed


@pytest.mark.database("sqlite")
async def test_a_question_or_an_unknown_word_sets_and_moves_nothing(world):
    words = ["status", "Status?", "show", "?", "me?", "no", "never", "help", "time", "me in 2h"]
    for typed in words:
        assert "Reminder on" not in plain(await world.say(f"!remind {typed}")), typed
    assert world.sql("SELECT * FROM reminders") == []
    assert "no reminder" in plain(await world.say("!remind status"))

    await world.slash("remind", hour=9)
    before = world.sql("SELECT * FROM reminders")
    await world.alice.send_dm("!remind status")
    assert "the daily in Test" in plain(world.alice.user.dm_channel.history()[-1])
    assert world.sql("SELECT * FROM reminders") == before


@pytest.mark.parametrize("how", ["stopped", "away"])
async def test_one_that_ended_in_a_dm_starts_again_as_it_was(world, how):
    chosen = "SELECT server_id, hour, timezone FROM reminders"
    await world.slash("remind", hour=9, timezone="UTC+2")
    before = world.sql(chosen)
    if how == "away":
        world.sql("UPDATE reminders SET set_at = 0")
    await world.wait(hours=8)
    [last] = dms(world)
    if how == "stopped":
        last = await world.click(last, "Stop reminders", world.alice.user)
    assert (world.sql(chosen), "/remind" in plain(last)) == ([], False)

    assert "daily in Test" in plain(await world.click(last, "Remind me again", world.alice.user))
    assert world.sql(chosen) == before


@pytest.mark.database("sqlite")
@pytest.mark.parametrize(
    ("status", "code", "is_kept"),
    [
        (403, 50001, True),
        (403, 0, True),
        (404, 10003, True),
        (403, 50278, False),
        (400, 50007, False),
    ],
)
async def test_only_closed_dms_end_it(world, status, code, is_kept):
    await world.slash("remind", hour=9)
    world.env.inject_error("POST", "/channels/*/messages", status=status, code=code)
    await world.wait(hours=9)
    assert bool(world.sql("SELECT * FROM reminders")) is is_kept
    await world.wait(days=1)
    assert len(dms(world)) == is_kept


@pytest.mark.database("sqlite")
@pytest.mark.parametrize("status", [400, 403])
async def test_all_reminders_wait_when_dms_are_opened_too_fast(world, status):
    await world.slash("remind", hour=9)
    await world.slash("remind", by=world.admin, hour=9)
    world.sql("UPDATE jobs SET due_at = due_at + 60 WHERE subject = ?", world.admin.id)
    world.env.inject_error("POST", "/users/@me/channels", status=status, code=40003)
    await world.wait(hours=9)
    await world.wait(minutes=2)
    assert len(world.requests("POST", "/users/@me/channels")) == 1

    await world.wait(minutes=5)
    await world.env.advance_time(2)
    assert len(dms(world)) == len(world.admin.user.dm_channel.history()) == 1


@pytest.mark.database("sqlite")
async def test_reminders_past_the_pace_are_put_off_and_not_dropped(open_world, monkeypatch):
    monkeypatch.setattr(service, "DMS_A_SECOND", 1 / 40)
    monkeypatch.setattr(pacer, "monotonic", now)

    async def wait_in_simulated_time(self):
        await world.env.external_wait(asyncio.sleep(self.book()), reason="pace")

    monkeypatch.setattr(pacer.Pacer, "wait_for_turn", wait_in_simulated_time)
    world = await open_world()
    players = [world.member(f"p{number}") for number in range(5)]
    for player in players:
        await world.slash("remind", by=player, hour=9)
    await world.wait(hours=9)
    for _ in range(15):
        await world.env.advance_time(20)

    sent = sorted(dm.created_at for each in players for dm in each.user.dm_channel.history())
    assert len(sent) == 5
    assert min(later - earlier for earlier, later in pairwise(sent)).total_seconds() >= 39
