import pytest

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
    assert plain(dm).startswith("Daily #1 is waiting in Test.")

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
