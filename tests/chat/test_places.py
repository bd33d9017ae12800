"""The bot in DMs and threads, and with permissions or intents taken away."""

import asyncio

import discord
import pytest

from bot.chat import replies
from bot.chat.reply import Reply
from tests.world import plain, text_of

pytestmark = pytest.mark.database("sqlite")

LADDER = "cold → cord → card → ward → warm"


async def test_direct_messages(world):
    user = world.env.create_user("carol")
    await user.send_dm("!ladder cold warm")
    assert LADDER in plain(user.dm_channel.last_message)

    answer = (await user.slash("ladder", start="cold", end="warm")).response
    assert LADDER in plain(answer)
    assert (await user.click(answer, label="Map")).response.attachments


async def test_threads(world):
    await world.env.settle()
    channel = world.env.bot.get_channel(world.channel.id)
    await channel.create_thread(name="games", type=discord.ChannelType.public_thread)
    [thread] = world.channel.threads
    assert LADDER in plain(await world.say("!ladder cold warm", thread))


async def test_plain_text_without_embeds_files_or_history(world):
    channel = world.channel_without("embed_links", "attach_files", "read_message_history")

    reply = await world.say("!ladder cold warm", channel)
    shown = await world.click(reply, "Map")

    assert LADDER in plain(reply)
    assert (reply.reference, reply.embeds) == (None, [])
    assert (shown.attachments, shown.embeds) == ([], [])
    assert "`1` wold, **cord**" in text_of(shown)


async def test_no_request_is_made_where_the_bot_may_not_speak(world):
    channel = world.channel_without("send_messages")
    await world.say("!ladder cold warm", channel)
    await world.say("!ladder", channel)
    assert not world.requests("POST", "/messages")


async def test_nor_in_a_thread_where_it_may_not(world):
    parent = world.channel_without("send_messages_in_threads")
    await world.env.settle()
    channel = world.env.bot.get_channel(parent.id)
    await channel.create_thread(name="games", type=discord.ChannelType.public_thread)

    await world.say("!ladder cold warm", parent.threads[0])

    assert not world.requests("POST", "/messages")


async def test_without_message_content_slash_and_mentions_work(open_world):
    world = await open_world(message_content=False)
    me = world.env.bot.user

    assert await world.say("!ladder cold warm") is None
    assert LADDER in plain(await world.say(f"{me.mention} ladder cold warm"))
    assert LADDER in plain(await world.slash("ladder", start="cold", end="warm"))
    assert f"`@{me.name} ladder cold warm`" in text_of(await world.slash("help"))


async def test_help_by_prefix_slash_and_bare_mention_uses_the_operators_prefix(open_world):
    world = await open_world(prefix="?")

    pages = [
        await world.say("?help"),
        await world.say("?help ladder"),
        await world.slash("help"),
        await world.say(world.env.bot.user.mention),
    ]

    assert all("`?ladder cold warm`" in text_of(page) for page in pages)
    assert await world.say("!help") is None


async def test_a_secret_stays_private_after_a_public_deferral(world, monkeypatch):
    async def answer(interaction):
        await replies.defer_if_slow(interaction, asyncio.sleep(0.05))
        await replies.send_privately(interaction, Reply("secret"))

    monkeypatch.setattr(replies, "SECONDS_BEFORE_DEFERRING", 0.01)
    help_command = world.env.bot.get_command("help").app_command
    monkeypatch.setattr(help_command, "_invoke_with_namespace", lambda asked, _: answer(asked))
    [secret] = (await world.alice.slash(world.channel, "help")).followups

    assert (text_of(secret), secret.ephemeral) == ("secret", True)
    [notice] = map(text_of, world.public())
    assert ("in private" in notice, "secret" in notice) == (True, False)
