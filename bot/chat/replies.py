"""Sending an answer, whichever way the question came."""

import asyncio
from collections.abc import Coroutine, Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any, TypeVar

import discord
from discord.ext import commands

from bot.chat.markup import first_that_fits

Context = commands.Context[Any]
Source = Context | discord.Interaction
T = TypeVar("T")

# Discord drops an interaction that has had no answer in three seconds.
SECONDS_BEFORE_DEFERRING = 1.5


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    custom_id: str
    disabled: bool = False
    style: discord.ButtonStyle = discord.ButtonStyle.secondary


@dataclass(frozen=True, slots=True)
class Picture:
    png: bytes
    filename: str
    alt_text: str


@dataclass(frozen=True, slots=True)
class Reply:
    """Plain message text and never an embed, so it reads the same with any permissions."""

    text: str
    buttons: Sequence[Button] = ()
    picture: Picture | None = None


def interaction_of(source: Source) -> discord.Interaction | None:
    return source if isinstance(source, discord.Interaction) else source.interaction


def custom_id_of(interaction: discord.Interaction) -> str:
    return str(interaction.data.get("custom_id", "")) if interaction.data else ""


def can_attach(interaction: discord.Interaction) -> bool:
    return interaction.guild_id is None or interaction.app_permissions.attach_files


async def in_time(source: Source, work: Coroutine[Any, Any, T], *, private: bool = False) -> T:
    """Awaits `work`, asking Discord for more time only if it turns out to be slow."""
    interaction = interaction_of(source)
    if interaction is None:
        return await work
    task = asyncio.create_task(work)
    try:
        done, _ = await asyncio.wait([task], timeout=SECONDS_BEFORE_DEFERRING)
        if not done:
            await interaction.response.defer(ephemeral=private, thinking=private)
        return await task
    finally:
        task.cancel()


async def send(source: Source, reply: Reply, *, private: bool = False) -> None:
    """`private` holds for interactions. A prefix command can only be answered in the open."""
    # Not Context.send, which makes a private answer public once its interaction has expired.
    message = _message(reply)
    if interaction := interaction_of(source):
        if interaction.response.is_done():
            await interaction.followup.send(**message, ephemeral=private)
        else:
            await interaction.response.send_message(**message, ephemeral=private)
    elif isinstance(source, commands.Context) and _can_speak(source):
        if source.bot_permissions.read_message_history:
            message["reference"] = source.message.to_reference(fail_if_not_exists=False)
        await source.channel.send(**message)


async def update(interaction: discord.Interaction, reply: Reply) -> None:
    """Replaces the message whose button was pressed."""
    message: dict[str, Any] = {"view": None, **_message(reply)}
    message["attachments"] = message.pop("files", [])
    if interaction.response.is_done():
        await interaction.edit_original_response(**message)
    else:
        await interaction.response.edit_message(**message)


def _can_speak(context: Context) -> bool:
    """Checked first because Discord counts refused requests towards a ban."""
    if isinstance(context.channel, discord.Thread):
        return context.bot_permissions.send_messages_in_threads
    return context.bot_permissions.send_messages


def _message(reply: Reply) -> dict[str, Any]:
    message: dict[str, Any] = {"content": first_that_fits(reply.text)}
    if reply.buttons:
        message["view"] = view = discord.ui.View(timeout=None)
        for button in reply.buttons:
            view.add_item(
                discord.ui.Button(
                    label=button.label,
                    custom_id=button.custom_id,
                    disabled=button.disabled,
                    style=button.style,
                )
            )
        view.stop()  # The router answers presses, so discord.py need not remember the view.
    if picture := reply.picture:
        file = discord.File(BytesIO(picture.png), picture.filename, description=picture.alt_text)
        message["files"] = [file]
    return message
