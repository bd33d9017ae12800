"""The greeting: who gets one, where, and what its buttons do."""

import asyncio
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest.mock import Mock

import discord
import pytest

from bot.db.errors import StorageError
from bot.features.greeting.rules import Channel, likeliest
from tests.databases import put_fixture
from tests.world import Server, buttons, ends, plain, stop

POST = "Post the daily here"
sqlite = pytest.mark.database("sqlite")


def add_bot(world, ago=timedelta(0), **options):
    """Nothing happens until the test next waits, so it can first arrange the server."""
    return Server(world, "New", joined_ago=ago, **options)


async def greeted(world):
    server = add_bot(world)
    await world.wait()
    [greeting] = server.public()
    return server, greeting


async def test_a_new_server_is_greeted_once_and_can_play(world):
    server, greeting = await greeted(world)
    assert buttons(greeting) == ["Play", POST]
    assert "one letter at a time" in plain(greeting)
    [request] = world.requests("POST", "/messages")
    assert request.json["allowed_mentions"]["parse"] == []
    board = await server.click(greeting, "Play")
    assert ends(board) == (server.answer()[0], server.answer()[-1])

    await world.env.bot.get_channel(server.channel.id).get_partial_message(greeting.id).delete()
    await world.restart(minutes=10)
    world.env.bot.dispatch("guild_available", world.env.bot.get_guild(server.guild.id))
    await world.wait(minutes=2)
    assert server.public() == world.public() == []


@sqlite
async def test_it_and_the_game_take_the_servers_language(world):
    spanish, japanese = (add_bot(world, preferred_locale=each) for each in ("es-ES", "ja"))
    await world.wait()
    assert [buttons(each.public()[0])[0] for each in (spanish, japanese)] == ["Jugar", "Play"]
    assert "Español" in plain(await spanish.slash("settings show", by=spanish.admin))


@sqlite
@pytest.mark.parametrize(("hours", "count"), [(12, 1), (24 * 4, 0)])
async def test_a_server_that_added_the_bot_while_it_was_off(world, hours, count):
    await stop(world.env.bot)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(world.env.backend, "emit", lambda *event, **options: None)
        server = add_bot(world)
    world.env.backend.clock.advance(hours * 3600)
    await world.env.restart_bot(await world._new_bot())
    await world.wait()
    assert len(server.public()) == count


@sqlite
@pytest.mark.parametrize("may_look", [True, False])
async def test_a_kill_after_the_send_does_not_repeat_it(world, may_look):
    server = add_bot(world)
    world.die_after("POST", "/messages")
    await server.let_bot(read_message_history=may_look)
    assert world.sql("SELECT kind FROM jobs") == [("greeting",)]
    likelier = server.guild.create_text_channel("games")
    await world.restart(minutes=10)
    await world.wait(minutes=5)
    assert (len(server.public()), server.public(likelier)) == (1, [])
    assert world.sql("SELECT kind FROM jobs") == []


@sqlite
async def test_a_restored_backup_does_not_repeat_it(world):
    server, _ = await greeted(world)
    world.sql("DELETE FROM servers")
    await world.restart(hours=1)
    await world.wait()
    assert len(server.public()) == 1


@sqlite
async def test_it_waits_for_the_database_and_for_discord(world, monkeypatch):
    async def fail(*arguments):
        raise StorageError("full")

    with monkeypatch.context() as patch:
        patch.setattr(world.features.greeting.service, "meet", fail)
        server = add_bot(world)
        await world.wait()
    world.env.inject_error("POST", "/channels/*/messages", status=503)
    await world.wait(minutes=1)
    await world.wait()
    assert server.public() == []
    await world.wait(minutes=2)
    assert len(server.public()) == 1


@pytest.mark.parametrize("version", [1, 2])
async def test_an_upgrade_greets_only_those_added_since_the_stop(
    version, location, tmp_path, open_world
):
    put_fixture(Path(__file__).parents[2] / f"releases/format-{version}.db", location, tmp_path)
    world = await open_world(start=datetime(2026, 1, 10, 13, tzinfo=UTC))  # An hour after it.
    with_data = add_bot(world, id=2)
    with_none, added_since = (add_bot(world, timedelta(minutes=each)) for each in (61, 30))
    await world.wait()
    assert [len(each.public()) for each in (with_data, with_none, added_since)] == [0, 0, 1]


@sqlite
async def test_a_server_is_new_again_only_once_its_data_is_deleted(world):
    server, _ = await greeted(world)
    for days, count in [(1, 0), (31, 1)]:
        world.env.backend.remove_guild(server.guild.id)
        await world.wait(days=days)
        await world.wait(minutes=1)
        world.env.backend._reserved_ids.remove(server.guild.id)
        server = add_bot(world, id=server.guild.id)
        await world.wait()
        assert len(server.public()) == count


@pytest.mark.parametrize(
    ("names", "chosen"),
    [
        ("art games *welcome", "*welcome"),
        ("art general 🎮・Games", "🎮・Games"),
        ("art 💬-général", "💬-général"),
        ("*mod-log 📜┃𝐑𝐮𝐥𝐞𝐬 ankündigungen staff-chat !info models art", "models"),
        ("règlement anuncios bot-logs !general", None),
        ("art !*welcome", "!*welcome"),
    ],
)
def test_the_likeliest_channel(names, chosen):
    """A star marks the system channel, and ! one in which members cannot write."""
    assert likeliest(Channel(n, n, "*" in n, "!" in n) for n in names.split()) == chosen


@sqlite
@pytest.mark.parametrize("system", ["open", "hidden", "muted", "rules", "news"])
async def test_the_system_channel_is_used_only_if_it_suits(world, system):
    server, backend = add_bot(world), world.env.backend
    if system == "muted":
        channel = server.channel_without("send_messages")
    elif system == "news":
        channel = server.guild.create_news_channel("lobby")
    else:
        channel = server.guild.create_text_channel("lobby")
    if system == "hidden":
        seen, unseen = (discord.PermissionOverwrite(view_channel=on) for on in (True, False))
        staff = server.guild.create_role("staff")
        backend.add_member_role(server.guild.id, backend.bot_user.id, staff.id)
        overwrites = {server.guild.default_role: unseen, staff: seen}
        channel = server.guild.create_text_channel("backstage", overwrites=overwrites)
    rules = channel.id if system == "rules" else None
    backend.edit_guild(
        server.guild.id, {"system_channel_id": channel.id, "rules_channel_id": rules}
    )
    await world.wait()
    counts = [len(server.public(each)) for each in (channel, server.channel)]
    assert counts == ([1, 0] if system == "open" else [0, 1])


@sqlite
async def test_with_nowhere_to_speak_there_is_none(world):
    server = add_bot(world)
    await server.let_bot(send_messages=False)
    await world.wait(minutes=2)
    assert world.requests("POST", "/messages") == world.sql("SELECT * FROM jobs") == []


@sqlite
async def test_an_admin_posts_the_daily_and_corrects_the_time(world):
    server, greeting = await greeted(world)
    refusal = await server.click(greeting, POST)
    assert (refusal.ephemeral, "Manage Server" in plain(refusal), server.cards()) == (
        True,
        True,
        [],
    )

    screen = await server.click(greeting, POST, server.admin)
    assert (screen.ephemeral, len(server.cards())) == (True, 1)
    assert "00:00 `UTC`" in plain(screen)
    form = await server.admin.click(screen, label="Time zone")
    screen = (await server.admin.submit_modal(form, {"text": "london"})).response
    screen = (await server.admin.select(screen, ["9"], custom_id="settings:choose:hour")).response
    assert "09:00 `Europe/London`" in plain(screen)
    assert buttons(screen) == ["Time zone", "All settings"]
    assert "Prefix" in buttons(await server.click(screen, "All settings", server.admin))

    assert "already" in plain(await server.click(greeting, POST, server.admin))
    assert len(server.public()) == 2


@sqlite
async def test_two_admins_who_press_at_once_get_one_post(world):
    server, _ = await greeted(world)
    press = Mock(discord.Interaction, client=world.env.bot, guild=server.guild)
    press.channel_id = server.channel.id
    press.user.id = server.admin.id
    set_up = world.env.bot.get_cog("PostHereCog")._set_up
    with world.env.time_context():  # SimCord refuses presses that overlap.
        answers = await asyncio.gather(set_up(press, False), set_up(press, False))
    assert ["All set" in each.text for each in answers] == [True, True]
    assert len(server.cards()) == 1


@sqlite
async def test_a_post_that_is_set_up_elsewhere_moves_only_when_asked(world):
    server, greeting = await greeted(world)
    games = server.guild.create_text_channel("games")
    await server.slash("setup", by=server.admin, channel=games)
    question = await server.click(greeting, POST, server.admin)
    assert (question.ephemeral, f"<#{games.id}>" in plain(question)) == (True, True)
    assert server.cards() == []
    screen = await server.click(question, "Move it here", server.admin)
    assert f"<#{server.channel.id}>" in plain(screen)
    assert len(server.cards()) == 1


@sqlite
async def test_the_admin_is_told_of_a_missing_permission(world):
    server, greeting = await greeted(world)
    await server.let_bot(send_messages=False)
    assert "I need Send Messages" in plain(await server.click(greeting, POST, server.admin))
    await server.let_bot()
    await server.click(greeting, POST, server.admin)
    assert len(server.public()) == 2
