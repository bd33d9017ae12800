"""The least that a discord.py bot can do: answer /ladder with a constant."""

import asyncio
import os
import sys

if not os.environ.get("TUNED"):
    sys.modules["orjson"] = None  # discord.py does not come with it.

import discord
import uvloop
from discord.http import Route

from tests.hosting.child import stay_on_loopback

stay_on_loopback()
if os.environ.get("TUNED"):
    asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
Route.BASE = os.environ["WORDLADDER_API_URL"]
client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)
tree = discord.app_commands.CommandTree(client)


@tree.command()
async def ladder(interaction: discord.Interaction, start: str, end: str):
    await interaction.response.send_message("cold → cord → card → ward → warm")


client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
