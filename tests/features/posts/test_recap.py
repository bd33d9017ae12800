from datetime import UTC, datetime

import pytest

from tests.facts import tells
from tests.world import plain, text_of

LADDERS = {
    "ann": "cord card ward warm",
    "ben": "cord card ward warm",
    "cy": "cord word worm warm",
    "di": "cord core care card ward warm",
}


def recap(world):
    return plain(world.cards()[-1]).splitlines()[4:]


@pytest.fixture
async def played(world):
    await world.rig("cold cord card ward warm")
    await world.set_up()
    for name, words in LADDERS.items():
        await world.slash("guess", by=world.member(name), words=words)
    await world.give_up(await world.slash("daily", by=world.admin), by=world.admin)


async def test_the_card_counts_finishers_with_one_edit(world, played):
    await world.wait(minutes=1)
    assert not world.requests("PATCH", "")
    for _ in range(3):
        await world.wait(minutes=5)

    assert "5 finished." in text_of(world.cards()[0])
    assert len(world.requests("PATCH", "")) == 1


async def test_the_recap_keeps_its_words_back_until_the_puzzle_has_closed(world, played):
    late = await world.slash("daily")
    await world.wait(days=1)
    title, winners, spread, streak = recap(world)
    assert tells(title, "#1", "so far", "5 finished")
    assert tells(winners, "🏆 ann, ben and cy", "10 pts")
    assert tells(spread, "3 at par", "1 at par + 2", "1 gave up")
    assert tells(streak, "streak", "1 day")
    await world.guess_in_box(late, "wold wald ward warm")
    await world.solve()
    await world.wait(minutes=59)
    assert "so far" in recap(world)[0]

    await world.restart(hours=3)

    assert recap(world) == [
        "Recap of #1 · 6 finished",
        "🏆 ann, ben, cy and alice · 10 pts",
        "-# 4 at par · 1 at par + 2 · 1 gave up",
        "🔥 Server streak: 1 day",
        "Best ladder: cold → cord → card → ward → warm",
        "👥 That was the most common route (2 of 6).",
        "🧭 Together you found 2 of the 3 everyday ladders at par. "
        "Bonus: 1 of the 4 ladders with a rare word. "
        "alice and cy each found one that nobody else did.",
        "💎 Rarest route, by alice: cold → wold → wald → ward → warm",
    ]
    assert len(world.public()) == 2


async def test_the_route_hunt_leaves_out_quiet_words(world, english):
    await world.rig("shot slot slit")
    await world.set_up()
    await world.slash("guess", words="shit slit")
    await world.wait(days=1, hours=2)

    count = english.solve("shot", "slit", everyday=True).count
    assert tells(recap(world)[-1], "🧭", f"{count} everyday ladder", "found 0")
    assert "shit" not in plain(world.cards()[-1])


async def test_the_group_streak_and_a_day_with_no_results(world):
    await world.set_up()
    for player in [world.alice, world.admin]:
        await world.solve(by=player)
        await world.wait(days=1)
    assert "🔥 Server streak: 2 days" in recap(world)

    await world.wait(days=1)
    [title] = recap(world)
    assert tells(title, "#3", "so far", "no results")


async def test_the_first_post_of_a_month_crowns_the_last_in_its_edit(open_world):
    world = await open_world(start=datetime(2026, 1, 30, tzinfo=UTC))
    await world.set_up()
    await world.solve()
    await world.solve(by=world.admin)
    await world.wait(days=1)
    late = await world.slash("daily")
    answer = " ".join(world.answer())
    await world.wait(days=1)
    assert "👑" not in text_of(world.cards()[-1])
    await world.guess_in_box(late, answer)

    await world.wait(hours=1)
    assert tells(recap(world)[-1], "👑", "January", "to alice · 20 pts")
    await world.wait(days=1)
    assert "👑" not in text_of(world.cards()[-1])


async def test_a_crowd_of_long_names_fits_the_message(world):
    await world.set_up()
    for _ in range(12):
        await world.solve(by=world.member("player", nick="*_" * 16))
    await world.wait(days=1, hours=1)
    assert " and 7 more · 10 pts" in recap(world)[1]
    assert recap(world)[-1].startswith("🧭")


async def test_a_failed_edit_is_tried_again_and_a_deleted_post_is_not(world, played):
    world.env.inject_error("PATCH", "/channels/*", status=503)
    await world.wait(minutes=5)
    assert "5 finished." not in text_of(world.cards()[0])
    await world.wait(minutes=15)
    assert "5 finished." in text_of(world.cards()[0])

    await world.cards()[0].delete()
    await world.solve()
    for _ in range(3):
        await world.wait(minutes=20)
    assert len(world.requests("PATCH", "")) == 3


async def test_the_final_edit_waits_for_a_permission_to_come_back(world, played):
    await world.wait(days=1)
    world.env.inject_error("PATCH", "/channels/*", status=403, code=50013, times=4)
    await world.wait(hours=1)
    assert "so far" in recap(world)[0]
    for _ in range(4):
        await world.wait(minutes=15)
    assert recap(world)[-1].startswith("💎")


async def test_an_outage_spares_the_group_streak(world):
    await world.set_up()
    await world.solve()
    await world.restart(days=2)
    await world.solve()
    await world.wait(days=1)
    assert "🔥 Server streak: 2 days" in recap(world)


async def test_an_archive_replay_is_no_part_of_the_route_hunt(world):
    await world.rig("cold cord card ward warm")
    for player in [world.alice, world.admin]:
        await world.slash("guess", by=player, words=LADDERS["ann"])
    await world.wait(days=1, hours=2)
    await world.slash("archive", number=1)
    await world.slash("guess", words=LADDERS["cy"])
    await world.set_up()
    assert tells(recap(world)[-1], "🧭", "1 of the 3")
    assert "alice" not in recap(world)[-1]


async def test_the_route_hunt_leaves_out_blocked_words_as_the_players_hunts_did(world, played):
    await world.slash("words block", by=world.admin, word="worm")
    await world.wait(days=1, hours=2)
    assert tells(recap(world)[-1], "🧭", "1 of the 2", "everyday")
