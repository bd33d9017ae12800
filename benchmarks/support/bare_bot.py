"""The least that a discord.py bot can do: answer /ladder, and /guess, with a constant."""

import asyncio
import os
import sys
from io import BytesIO
from random import randbytes
from string import ascii_lowercase

if not os.environ.get("TUNED"):
    sys.modules["orjson"] = None  # discord.py does not come with it.

import discord
import uvloop
from discord import ui
from discord.http import Route

from tests.hosting.child import stay_on_loopback

PICTURE = randbytes(6500)  # The size of a board's.
LETTERS = [discord.SelectOption(label=each.upper(), value=each) for each in ascii_lowercase[:25]]

stay_on_loopback()
if os.environ.get("TUNED"):
    asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
Route.BASE = os.environ["WORDLADDER_API_URL"]
client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)
tree = discord.app_commands.CommandTree(client)


@tree.command()
async def ladder(interaction: discord.Interaction, start: str, end: str):
    await interaction.response.send_message("cold → cord → card → ward → warm")


@tree.command()
async def guess(interaction: discord.Interaction, words: str):
    """Sends a message of a board's shape, which needs no game, no database and no drawing."""
    board = ui.Container(
        ui.TextDisplay("Daily #1"),
        ui.MediaGallery(discord.MediaGalleryItem("attachment://board.png")),
        ui.TextDisplay("1 step so far"),
        *(ui.ActionRow(ui.Select(custom_id=place, options=LETTERS)) for place in "1234"),
        ui.ActionRow(*(ui.Button(label=label, custom_id=label) for label in "ABCD")),
    )
    view = ui.LayoutView().add_item(board)
    view.stop()
    picture = discord.File(BytesIO(PICTURE), "board.png")
    await interaction.response.send_message(view=view, file=picture, ephemeral=True)


client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
