from datetime import UTC, datetime

import pytest

from bot.features.world.store import ladders_before
from bot.sources.languages import built_in
from tests.world import ends, plain


@pytest.fixture
async def world(open_world):
    """It is a Wednesday."""
    return await open_world(start=datetime(2026, 1, 7, 12, tzinfo=UTC))


def title_of(message, code="en"):
    [title] = [each.title for each in built_in(code).themes if each[:2] == ends(message)]
    return title


async def test_a_wednesday_has_its_title_on_the_card_the_board_and_the_results(world):
    await world.set_up()
    await world.say("!settings results message", by=world.admin)
    board = await world.slash("daily")
    line = f"📌 {title_of(board)}"
    await world.click(await world.solve(), "Share")
    await world.wait(minutes=1)

    [results] = [each for each in world.public() if plain(each).startswith("Results of")]
    assert [each for each in (world.cards()[0], board, results) if line not in plain(each)] == []
    await world.wait(days=1)
    assert "📌" not in plain(await world.slash("daily"))


async def test_an_admins_own_daily_wins(world):
    await world.slash("schedule add", by=world.admin, date="today", start="snow", end="melt")
    board = await world.slash("daily")
    assert (ends(board), "📌" in plain(board)) == (("snow", "melt"), False)


async def test_a_plan_that_fails_gives_way_to_a_theme(world):
    await world.slash("schedule add", by=world.admin, date="today", start="snow", end="melt")
    await world.slash("words block", by=world.admin, word="melt")
    board = await world.slash("daily")
    assert f"📌 {title_of(board)}" in plain(board)


async def test_a_share_has_the_title_and_the_ends_and_no_step(world):
    title, (start, *steps, end) = title_of(await world.slash("daily")), world.answer()
    await world.click(await world.solve(), "Share")

    _heading, theme, pair, *rest = plain(world.public()[-1]).splitlines()
    assert (theme, pair) == (f"📌 {title}", f"{start.upper()} → {end.upper()}")
    assert {*steps} & {*" ".join(rest).lower().split()} <= {"steps", "par"}


async def test_the_recap_has_the_title(world):
    await world.set_up()
    title = title_of(await world.solve())
    await world.wait(days=1, hours=2)
    assert f"📌 {title}" in plain(world.cards()[-1]).partition("Recap of")[2]


async def test_the_world_daily_has_themes_and_remembers_them_for_years(world):
    board = await world.slash("world")
    assert f"📌 {title_of(board)}" in plain(board)
    earlier = await world.features.runtime.database.read(lambda db: ladders_before(db, "en", 2000))
    assert [(ladder[0], ladder[-1]) for ladder in earlier] == [ends(board)]
