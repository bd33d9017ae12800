"""Changing when the puzzle comes, and the record of every change."""

import pytest

from bot.features.servers.rules.settings import PUZZLE_HOUR, TIMEZONE
from tests.facts import tells
from tests.world import buttons, plain


async def admin(world, text):
    return plain(await world.say(text, by=world.admin))


async def test_offsets_and_usual_names_are_taken(world):
    for typed, zone in [
        *((text, "UTC+02:00") for text in ["UTC+2", "+02:00", "gmt +2", "(UTC+0200)"]),
        ("UTC−3:30", "UTC-03:30"),
        ("Eastern Time", "America/New_York"),
        ("central standard time", "America/Chicago"),
        ("AEST", "Australia/Sydney"),
        ("JST", "Asia/Tokyo"),
        ("Eastern Time (US & Canada)", "America/New_York"),
        ("Germany", "Europe/Berlin"),
        ("paris time", "Europe/Paris"),
    ]:
        page = await admin(world, f"!settings timezone {typed}")
        assert f"00:00 `{zone}`" in page, typed
        assert ("summer time" in page) == zone.startswith("UTC")
    assert "`Europe/Madrid` or `Atlantic/Canary`" in await admin(world, "!settings timezone Spain")
    assert "do not know" in await admin(world, "!settings timezone UTC+15")
    choices = await world.admin.autocomplete(world.channel, "setup", "timezone", "Eastern Time")
    assert [choice["value"] for choice in choices] == ["America/New_York"]


async def test_a_day_in_an_offset_begins_at_that_offset(world):
    await admin(world, "!setup general UTC+5:30 9")
    await world.restart()
    assert "next <t:1767238200:R>" in await admin(world, "!settings")  # That is 03:30 UTC.


async def test_a_puzzle_that_is_cut_short_is_named_and_every_change_is_logged(world):
    await world.set_up()
    await world.wait(hours=13)

    page = await admin(world, "!settings timezone UTC+9")
    for text in ["length 5", "length 5", "post off", "role admins", "role none", "prefix `?`"]:
        await admin(world, f"!settings {text}")
    await admin(world, "!settings prefix ?")

    assert tells(page, "Daily #1", "sooner", "excused")
    log = plain(await world.slash("scores log", by=world.admin)).splitlines()[:0:-1]
    role = world.sql("SELECT detail FROM admin_actions WHERE detail LIKE 'role_id=_%'")[0][0][8:]
    assert [line.split(" ", 2)[2] for line in log] == [
        f"moved the post to <#{world.channel.id}>",
        "set `timezone` to `UTC+09:00`",
        "cut #1 short, which excused it",
        "set `length` to `5`",
        "turned the post off",
        f"set the role to ping to <@&{role}>",
        "removed the role to ping",
        "set `prefix` to `?`",
    ]


@pytest.mark.parametrize("command", ["settings hour 23", "setup general UTC-11:30 10"])
async def test_a_change_that_puts_the_next_puzzle_far_off_is_asked_about_first(world, command):
    await world.slash("daily")
    [(planned,)] = world.sql("SELECT ends_at FROM days")

    question = await world.say(f"!{command}", by=world.admin)

    assert (plain(question)[:14], buttons(question)) == ("Not saved yet.", ["Save it anyway"])
    assert world.sql("SELECT ends_at FROM days") == [(planned,)]
    assert "Manage Server" in plain(await world.click(question, "Save it anyway"))
    promise = plain(question)
    saved = await world.click(question, "Save it anyway", by=world.admin)
    [(then,)] = world.sql("SELECT ends_at FROM days")
    assert then > planned + 20 * 3600
    assert f"would start <t:{then}:R>" in promise
    assert f"next <t:{then}:R>" in plain(saved)


@pytest.mark.database("sqlite")
@pytest.mark.parametrize(
    ("asked", "meanwhile", "expected"),
    [
        ("hour 20", "timezone athens", ("Europe/Athens", 20)),
        ("timezone UTC-12", "hour 2", ("UTC-12:00", 2)),
    ],
)
async def test_save_it_anyway_saves_only_what_was_asked(world, asked, meanwhile, expected):
    await admin(world, "!settings timezone UTC+1")
    await admin(world, "!settings hour 1")
    await world.slash("daily")
    question = await world.say(f"!settings {asked}", by=world.admin)
    assert "Saved" in await admin(world, f"!settings {meanwhile}")

    await world.click(question, "Save it anyway", by=world.admin)

    settings = await world.features.servers.settings.of(world.guild.id)
    assert (settings[TIMEZONE], settings[PUZZLE_HOUR]) == expected


@pytest.mark.parametrize(
    ("steps", "is_excused"),
    [
        (["paris", "UTC"], False),
        (["paris", "athens", "UTC"], False),
        (["london", "UTC-1", "UTC"], False),
        (["UTC-1", "paris"], True),
        (["athens", "paris"], True),
        (["paris", "UTC", "paris"], True),
        (["excuse", "paris", "UTC"], True),
        (["paris", "unexcuse", "excuse", "UTC"], True),
    ],
)
async def test_a_day_that_gets_its_time_back_is_excused_only_if_an_admin_said_so(
    world, steps, is_excused
):
    await world.slash("daily")
    for step in steps:
        await admin(
            world, f"!scores {step} 1" if "excuse" in step else f"!settings timezone {step}"
        )

    assert world.sql("SELECT excused FROM days") == [(is_excused,)]


@pytest.mark.database("sqlite")
async def test_no_typed_admin_command_swallows_or_drops_an_extra_argument(world):
    one, two = (world.guild.create_text_channel(name).mention for name in ("one", "two"))
    roles = " ".join(world.role(name).mention for name in ("red", "blue"))
    await world.solve()
    for typed in [
        *(f"setup {one} {more}" for more in (two, "paris 9 10", "paris tokyo", "paris 9 now")),
        *(f"settings {name} {one} {two}" for name in ("channel", "results", "results message")),
        *(f"settings {name} {roles}" for name in ("role", "reward week")),
        "settings role none admins",
        "settings timezone paris 9",
        "settings timezone paris tokyo",
        "settings hour 9 paris",
        "settings prefix ? $",
        "settings length 3 5",
        "settings language es fr",
        "settings language es, fr",
        "settings post off on",
        "settings publish on now",
        "settings results thread off",
        "scores excuse 1 2",
        "scores void alice 1 2",
        "schedule add 3 Feb 4 Feb snow melt",
    ]:
        assert await admin(world, f"!{typed}")
        assert world.sql("SELECT detail FROM admin_actions") == [], typed
    await admin(world, '!settings prefix "hey bot"')
    assert world.sql("SELECT name, value FROM settings") == [("prefix", "hey bot")]
