import io

import pytest
from PIL import Image

from bot.render.chart import Series, draw_columns
from bot.render.style import GOLD, LINE
from tests.facts import tells
from tests.features.races.party import Party
from tests.features.relay.playing import rig, turn
from tests.world import components_of, plain


async def pulse(server):
    return plain(await server.slash("scores pulse", by=server.admin))


def has_picture(message):
    return any("items" in each for each in components_of(message))


@pytest.fixture
async def bob(world):
    """Alice solves three days. Bob gives up the second, and Cleo only opens the third."""
    bob = world.member("bob")
    await world.solve()
    await world.wait(days=1)
    await world.solve()
    await world.give_up(await world.slash("daily", by=bob), bob)
    await world.wait(days=1)
    await world.solve()
    await world.slash("daily", by=world.member("cleo"))
    return bob


async def test_the_text_has_every_figure_with_or_without_the_chart(world, bob):
    answer = await world.slash("scores pulse", by=world.admin)
    text = plain(answer)

    assert tells(text, "Players a day", "1.5", "1 today", "2 at most", "2 Jan")
    assert tells(text, "New players: 2", "1 came back")
    assert tells(text, "5 opened", "80% finished", "60% solved")
    assert tells(text, "1 Jan", "1 · 2 · 1")
    assert tells(text, "New", "1 · 1 · 0")
    assert has_picture(answer)
    assert answer.ephemeral
    typed = await world.say("!scores pulse", world.channel_without("attach_files"), world.admin)
    assert (plain(typed), has_picture(typed)) == (text, False)


async def test_a_void_a_ban_and_an_erasure_each_take_a_player_out(world, bob):
    before = await pulse(world)
    await world.slash("scores void", by=world.admin, member=bob, number=2)
    without_bob = await pulse(world)
    assert tells(without_bob, "4 opened", "75% finished", "75% solved")
    assert tells(without_bob, "New players: 1")

    for command in ("scores ban", "scores restore"):
        await world.slash(command, by=world.admin, member=bob)
        assert await pulse(world) == without_bob
    await world.slash("scores unban", by=world.admin, member=bob)
    assert await pulse(world) == before
    await world.erase(bob)
    assert await pulse(world) == without_bob


async def test_it_covers_thirty_days_whether_or_not_anyone_played_them(world, bob):
    await world.wait(days=28)
    text = await pulse(world)

    assert tells(text, "from Fri 2 Jan", "2 · 1" + " · 0" * 28)
    assert tells(text, "New players: 1")
    assert tells(text, "Returning", "1")
    assert tells(text, "4 opened")
    await world.wait(days=2)
    assert "Nobody" in await pulse(world)


async def test_a_new_server_reads_well_at_each_step_and_only_for_admins(world):
    assert "Manage Server" in plain(await world.say("!scores pulse"))
    assert "Nobody" in await pulse(world)
    await world.slash("daily")
    assert tells(await pulse(world), "1 opened", "0% finished")
    await world.solve()
    answer = await world.slash("scores pulse", by=world.admin)
    assert tells(plain(answer), "Players today: 1")
    assert not has_picture(answer)


@pytest.mark.slow
async def test_races_and_relay_turns_count_for_thirty_days_though_races_are_deleted(world):
    bob = world.member("bob")
    party = await Party.in_round_one(world, bob, rounds=1)
    await party.solve()
    await party.solve(bob)
    await (await Party.open(world)).press("Cancel")
    await world.slash("settings relay", by=world.admin, channel=world.channel)
    rig(world, "cold", "warm")
    for word, player in [("cord", world.alice), ("card", world.alice), ("card", bob)]:
        await turn(world, word, player)  # The second is out of turn.

    await world.wait(days=29)
    assert world.sql("SELECT * FROM races") == []
    assert tells(await pulse(world), "Races: 1", "Relay turns: 2")
    await world.wait(days=1)
    assert tells(await pulse(world), "Races: 0", "Relay turns: 0")
    assert world.sql("SELECT * FROM activity_counts") == []


def test_the_columns_are_drawn_to_scale():
    png = draw_columns("", Series("", [30, 10]), Series("", [10, 0]), "", "")
    image = Image.open(io.BytesIO(png))

    def height(x, colour):
        column = ("#{:02x}{:02x}{:02x}".format(*image.getpixel((x, y))) for y in range(100, 345))
        return sum(each == colour for each in column)

    heights = [height(x, colour) for x in (200, 450) for colour in (LINE, GOLD)]
    assert heights == pytest.approx([165, 55, 55, 0], abs=2)
