"""The least that a discord.py bot can do: answer /ladder with a constant."""

import os
import sys

import discord
from discord.http import Route

from tests.process.child import refuse_other_hosts

sys.addaudithook(refuse_other_hosts)
Route.BASE = os.environ["WORDLADDER_API_URL"]
client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)
tree = discord.app_commands.CommandTree(client)


@tree.command()
async def ladder(interaction: discord.Interaction, start: str, end: str):
    await interaction.response.send_message("cold → cord → card → ward → warm")


client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
