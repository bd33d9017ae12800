"""Fails when discord.py changes an undocumented part that bot/chat/internals.py relies on."""

import discord
import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.chat import internals
from tests.hosting.loopback_discord import LoopbackDiscord
from tests.hosting.payloads import TOKEN

pytestmark = pytest.mark.database("sqlite")


def test_the_voice_warnings_can_be_silenced(caplog, monkeypatch):
    for flag in ("warn_nacl", "warn_dave"):
        monkeypatch.setattr(discord.VoiceClient, flag, True)  # Raises if it has gone.

    internals.silence_voice_warnings()
    discord.Client(intents=discord.Intents.default())

    assert caplog.records == []


async def test_the_api_and_the_gateway_can_be_moved(monkeypatch):
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    async with LoopbackDiscord() as server:
        internals.use_api_at(server.api_url + "/")
        # Checked before any request, so that none can leave this machine.
        assert Route("GET", "/users/@me").url == f"{server.api_url}/users/@me"
        async with discord.Client(intents=discord.Intents.default()) as client:
            await client.login(TOKEN)
            await internals.use_gateway_of_api(client)

    assert (internals.api_url(), DiscordWebSocket.DEFAULT_GATEWAY.port) == (
        server.api_url,
        server.port,
    )


async def test_requests_can_be_given_a_time_limit_and_a_middleware(monkeypatch):
    seen = []

    async def note(request, send):
        seen.append(request.url.name)
        return await send(request)

    async with LoopbackDiscord() as server:
        monkeypatch.setattr(Route, "BASE", server.api_url)
        assert Route("GET", "/users/@me").url == f"{server.api_url}/users/@me"
        async with discord.Client(intents=discord.Intents.default()) as client:
            await client.login(TOKEN)
            internals.guard_requests(client, note, 0.2)
            hanging = server.stall("GET oauth2/.*")
            with pytest.raises(TimeoutError):
                await client.application_info()
            await hanging
    assert seen == ["@me"]


async def test_the_next_typed_word_is_seen_before_it_is_parsed(world):
    seen = []

    @world.env.bot.command()
    async def peek(ctx):
        seen.append(internals.next_typed_word(ctx))

    for text in ["!peek  one two", "!peek"]:
        await world.say(text)

    assert seen == ["one", None]


async def test_listeners_can_be_removed(world):
    heard = []

    @world.env.bot.listen()
    async def on_test_event():
        heard.append(True)

    for _ in range(2):
        world.env.bot.dispatch("test_event")
        await world.env.settle()
        internals.remove_listeners(world.env.bot, "on_test_event")

    assert heard == [True]


async def test_discord_py_keeps_no_view_of_a_message(world):
    await world.click(await world.slash("daily"), "Hint")
    await world.say("!ladder dog cat")

    assert not world.env.bot._connection._view_store._views
