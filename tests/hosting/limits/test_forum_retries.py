import aiohttp
import discord
import pytest
from discord.http import Route

from bot.chat.connection.traffic import Traffic
from tests.hosting.payloads import CHANNEL_ID, TOKEN

NEW_THREAD = "POST channels/.*/threads"


async def test_a_forums_post_is_not_sent_again_blindly_after_a_server_error(server, monkeypatch):
    monkeypatch.setattr(Route, "BASE", server.api_url)
    server.fail(NEW_THREAD, 502, times=2)
    async with discord.Client(intents=discord.Intents.none()) as client:
        await client.login(TOKEN)
        Traffic(share=1).watch(client)
        with pytest.raises(aiohttp.ClientError):  # The job waits, and looks for the post first.
            await client.http.request(Route("POST", f"/channels/{CHANNEL_ID}/threads"))

    assert len(server.seen(NEW_THREAD)) == 1
