import pytest

from tests.facts import tells
from tests.world import ends, plain


async def add(world, date="tomorrow", start="snow", end="melt", **options):
    options |= {"date": date, "start": start, "end": end}
    return plain(await world.slash("schedule add", by=world.admin, **options))


async def log(world):
    return plain(await world.slash("scores log", by=world.admin))


async def test_the_pair_and_title_come_on_their_date(world):
    await world.set_up()
    assert "LOVE → HATE · par 3" in await add(world, "2 Jan", "love", "hate", title="*Big* @day")
    await world.restart(days=1, minutes=1)

    for message in (world.cards()[-1], await world.slash("daily")):
        assert ends(message) == ("love", "hate")
        assert "📌 \\*Big\\* @\u200bday" in plain(message)
    assert "10 points" in plain(await world.solve())
    assert "Nothing is scheduled" in plain(await world.slash("schedule list", by=world.admin))
    await world.wait(days=1)
    assert plain(world.cards()[-1]).count("📌") == 1  # Only the recap has it now.


async def test_by_prefix_nothing_public_holds_a_word_or_the_title(world):
    answers = [
        await world.say(f"!schedule {typed}", by=world.admin)
        for typed in [
            "add March 20th snow → thaw Melt day",
            "add 2026-03-21 snow to mlet Thaw",
            "add 2026-03-21 llama horse",
            "add snow melt",
            "add 2026-03-21 snow",
            "list",
            "set 22 March snow melt",
            "add snow melt 23 March",
        ]
    ]
    expected = [
        "Par needs rare",
        "word list",
        "No ladder",
        "I need a",
        "I need a",
        "secret",
        "Say `add`",
        "could not read that date",
    ]
    assert [
        why for why, each in zip(expected, answers, strict=True) if why not in plain(each)
    ] == []
    await log(world)
    seen = " ".join(plain(message).lower() for message in world.channel.history())
    assert [word for word in ("snow", "melt", "thaw", "llama") if word in seen] == []

    assert "Manage Server" in plain(await world.click(answers[0], "Show me"))
    shown = await world.click(answers[0], "Show me", world.admin)
    assert (shown.ephemeral, "`2026-03-20` · SNOW → THAW · Melt day" in plain(shown)) == (
        True,
        True,
    )
    assert "steps" in plain(await world.slash("ladder", start="snow", end="thaw"))


async def test_a_message_that_cannot_be_deleted_draws_a_warning(world):
    channel = world.channel_without("manage_messages")
    answer = await world.say("!schedule add tomorrow snow melt", channel, world.admin)
    assert tells(plain(answer), "Everyone", "read")


@pytest.mark.parametrize(
    ("blocked", "why"), [("cat", "had left the list"), ("neighbors", "no longer had")]
)
async def test_a_pair_that_the_words_no_longer_join_gives_way(world, english, blocked, why):
    await add(world, start="ask", end="cat", title="Secret")
    words = "cat" if blocked == "cat" else " ".join(english.neighbors("ask"))
    await world.slash("words block", by=world.admin, word=words)
    await world.wait(days=1, minutes=1)
    board = await world.slash("daily")
    assert (len(ends(board)[0]), "Secret" in plain(board)) == (4, False)
    assert why in await log(world)


async def test_one_that_is_removed_or_that_nobody_opens_is_logged(world):
    await add(world, "2026-01-02")
    await add(world, "2026-01-03")
    assert "Removed" in plain(await world.say("!schedule remove 3 jan", by=world.admin))
    await world.wait(days=2, minutes=1)
    assert ends(await world.slash("daily")) != ("snow", "melt")
    assert tells(await log(world), "`2026-01-02`", "unused")


@pytest.mark.database("sqlite")
async def test_what_cannot_be_scheduled_is_told_why(world):
    assert "Scheduled" in await add(world, "today", "cold", "warm")
    assert ends(await world.slash("daily")) == ("cold", "warm")
    await add(world, "14/2/2026")
    for options, why in [
        ({"date": "today"}, "has its puzzle already"),
        ({"date": "2025-12-31"}, "is over"),
        ({"date": "2031-01-01"}, "days ahead"),
        ({"date": "3/4"}, "two ways"),
        ({"date": "2026-02-30"}, "could not read"),
        ({"date": "Feb 14, 2026"}, "has a scheduled puzzle"),
        ({"start": "snwo"}, "snwo"),
        ({"end": "melts"}, "same number of letters"),
        ({"title": "x" * 61}, "60 characters"),
    ]:
        assert why in await add(world, **options), options


@pytest.mark.database("sqlite")
async def test_a_long_list_has_pages(world):
    for day in range(1, 13):
        await add(world, f"2026-02-{day}")
    page = await world.click(
        await world.slash("schedule list", by=world.admin), "Next", world.admin
    )
    assert plain(page).count("SNOW") == 2


@pytest.mark.database("sqlite")
@pytest.mark.parametrize(
    "typed",
    ["17th of Sept cold warm", "Sep 17 from cold to warm", "17 of September 2026 cold,warm"],
)
async def test_a_date_and_a_pair_are_read_as_people_write_them(world, typed):
    await world.say(f"!schedule add {typed}", by=world.admin)
    planned = world.sql("SELECT date, start_word, end_word, title FROM planned_dailies")
    assert planned == [("2026-09-17", "cold", "warm", "")]


async def test_a_change_of_zone_that_skips_a_planned_date_says_so(world):
    await world.set_up(timezone="Honolulu")
    await add(world)
    await world.wait(hours=9)
    answer = await world.slash("settings timezone", by=world.admin, timezone="Auckland")
    assert tells(plain(answer), "skipped", "scheduled puzzle")


@pytest.mark.database("sqlite")
@pytest.mark.parametrize(("zone", "hours"), [("UTC", 3), ("tokyo", -6), ("los angeles", 31)])
async def test_today_and_tomorrow_are_the_calendars_whatever_the_hour(world, zone, hours):
    """It is 4 January there, at 03:00 or at 23:00."""
    await world.say(f"!setup general {zone} 9", by=world.admin)
    await world.wait(days=3, hours=hours)

    await add(world, "tomorrow")
    assert world.sql("SELECT date FROM planned_dailies") == [("2026-01-05",)]
    assert "5 Jan 2026" in plain(await world.say("!schedule remove tomorrow", by=world.admin))
    if hours < 24:
        assert "4 Jan 2026" in await add(world, "today")
        assert "has its puzzle already" in await add(world, "3 Jan")


@pytest.mark.database("sqlite")
async def test_a_weekday_is_checked_by_the_servers_date_when_utc_is_a_day_ahead(world):
    await world.slash("settings timezone", by=world.admin, timezone="los angeles")
    await add(world, "Wed 31 Dec")
    assert world.sql("SELECT date FROM planned_dailies") == [("2025-12-31",)]
