"""Sending an answer, whichever way the question came."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import AbstractContextManager, nullcontext
from typing import Any, TypeVar

import aiohttp
import discord
from discord.ext import commands

from bot.chat.layout import as_edit, as_message
from bot.chat.origin import (
    Context,
    Source,
    bot_of,
    can_reply_to,
    interaction_of,
    is_private_message,
)
from bot.chat.refusals import Refusals, with_text_fallback
from bot.chat.reply import Reply
from bot.locales import _, in_public

T = TypeVar("T")

# Discord drops an interaction that has had no answer in three seconds.
SECONDS_BEFORE_DEFERRING = 1.5
SECONDS_BEFORE_RETRIES = (0.5, 1, 2, 4)
LONGEST_WAIT_TO_ANSWER = 120
UNAVAILABLE = 503
MAX_CHOICES = 25
REQUEST_FAILED = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError)
# An interaction's `extras` has this key while Discord shows "thinking". It says if that is private.
_THINKING = "thinking"


async def defer_if_slow(
    source: Source, work: Coroutine[Any, Any, T], *, private: bool = False
) -> T:
    """Awaits `work`, deferring the interaction only if the work turns out to be slow.

    Deferring decides who sees the answer, so pass `private` for a new private message.
    """
    interaction = interaction_of(source)
    if interaction is None or interaction.response.is_done():
        return await work
    deferral: asyncio.Task[None] | None = None

    def start_deferring() -> None:
        nonlocal deferral
        deferral = asyncio.create_task(_defer(interaction, private))

    timer = asyncio.get_running_loop().call_later(SECONDS_BEFORE_DEFERRING, start_deferring)
    try:
        return await work
    finally:
        timer.cancel()
        if deferral:  # The answer must not overtake it.
            await deferral


async def _defer(interaction: discord.Interaction, private: bool) -> None:
    await interaction.response.defer(ephemeral=private, thinking=private)
    if interaction.response.type is discord.InteractionResponseType.deferred_channel_message:
        interaction.extras[_THINKING] = private


async def send(source: Source, reply: Reply, *, discreet: bool = False) -> bool:
    """Sends an answer that is not secret. `discreet` makes it private where that is possible.

    Returns False if it was not sent because the bot may not post there.
    """
    if interaction := interaction_of(source):
        await _respond(interaction, reply, ephemeral=discreet)
        return True
    assert isinstance(source, commands.Context)
    return await _reply_to(source, reply) is not None


async def send_and_identify(source: Source, reply: Reply) -> int | None:
    """Sends a public answer and returns its message's ID, or None if the bot may not post.

    The ID is 0 if Discord does not give it.
    """
    if (interaction := interaction_of(source)) is None:
        assert isinstance(source, commands.Context)
        return await _reply_to(source, reply)
    if interaction.extras.pop(_THINKING, None) is not None:
        return await edit_first_answer(interaction, reply)

    async def answer(reply: Reply) -> int:
        return (await interaction.response.send_message(**as_message(reply))).message_id or 0

    return await _deliver(interaction, answer, reply)


async def post_publicly(source: Source, reply: Reply, notice: str) -> int | None:
    """Like `send_and_identify`, but also works after a private deferral, which gets `notice`."""
    interaction = interaction_of(source)
    if interaction is None or not interaction.response.is_done():
        return await send_and_identify(source, reply)
    assert isinstance(interaction.channel, discord.abc.Messageable)
    nonce = secrets.randbits(63)  # Lets Discord drop a retry of a message that did arrive.
    posted = await interaction.channel.send(**as_message(reply), nonce=nonce)
    await send_privately(interaction, Reply(notice))
    return posted.id


async def _reply_to(context: Context, reply: Reply) -> int | None:
    may_refer = context.bot_permissions.read_message_history
    reference = context.message.to_reference(fail_if_not_exists=False) if may_refer else None
    return await say(context, reply, reference)


async def say(
    context: Context, reply: Reply, reference: discord.MessageReference | None = None
) -> int | None:
    """Sends a message in the channel of a prefix command. Returns its ID, or None if it may not."""
    nonce = secrets.randbits(63)  # Lets Discord drop a retry of a message that did arrive.

    async def post(reply: Reply) -> int:
        options: dict[str, Any] = {**as_message(reply), "reference": reference, "nonce": nonce}
        return (await context.channel.send(**options)).id

    for wait in (*SECONDS_BEFORE_RETRIES, None):
        if not can_reply_to(context):
            break
        try:
            with context.bot.refusals.noting("send", context.channel.id):
                return await _deliver(context, post, reply)
        except (discord.DiscordServerError, aiohttp.ClientConnectionError) as error:
            # discord.py has retried the other server errors already.
            if wait is None or getattr(error, "status", UNAVAILABLE) != UNAVAILABLE:
                raise
            await asyncio.sleep(wait)
        except discord.RateLimited as error:
            if wait is None or error.retry_after > LONGEST_WAIT_TO_ANSWER:
                raise
            await asyncio.sleep(error.retry_after)
    return None


async def send_privately(interaction: discord.Interaction, reply: Reply) -> None:
    """Sends an answer that only the user can see, or else does not send it at all."""
    if interaction.extras.get(_THINKING) is False:  # Everyone will see what replaces it.
        await update(interaction, Reply(_("I have answered in private.")))
    # Not Context.send, which goes public for a prefix command or an expired interaction.
    await _respond(interaction, reply, ephemeral=True)


async def send_privately_when_ready(
    interaction: discord.Interaction, work: Coroutine[Any, Any, Reply]
) -> None:
    await send_privately(interaction, await defer_if_slow(interaction, work, private=True))


async def update(interaction: discord.Interaction, reply: Reply) -> None:
    """Replaces the message whose button was pressed, or the one that says the bot is thinking."""
    pressed = None if _THINKING in interaction.extras else interaction.message
    is_laid_out = pressed is not None and pressed.flags.components_v2

    async def edit(reply: Reply) -> None:
        await interaction.response.edit_message(**as_edit(reply, is_laid_out))

    if interaction.response.is_done():
        await edit_first_answer(interaction, reply, is_laid_out)
        interaction.extras.pop(_THINKING, None)
    else:
        await _deliver(interaction, edit, reply)


async def edit_first_answer(
    interaction: discord.Interaction, reply: Reply, is_laid_out: bool = False
) -> int:
    """Returns the message's ID."""

    async def edit(reply: Reply) -> int:
        return (await interaction.edit_original_response(**as_edit(reply, is_laid_out))).id

    return await _deliver(interaction, edit, reply)


def as_the_message_is(interaction: discord.Interaction) -> AbstractContextManager[None]:
    """Chooses the language for a new version of the pressed message, by who can see it."""
    return nullcontext() if is_private_message(interaction) else in_public()


async def answer_privately(
    interaction: discord.Interaction, work: Coroutine[Any, Any, Reply]
) -> None:
    """Replaces the pressed message if it is private, and otherwise sends a new private one."""
    in_place = is_private_message(interaction)
    reply = await defer_if_slow(interaction, work, private=not in_place)
    if in_place:
        await update(interaction, reply)
    else:
        await send_privately(interaction, reply)


async def launch_activity(interaction: discord.Interaction) -> bool:
    """Returns False if it was not launched, and the interaction still needs an answer."""
    if interaction.response.is_done():  # A launch cannot follow a deferral.
        return False
    try:
        await interaction.response.launch_activity()
    except discord.HTTPException:
        return False
    return True


async def _respond(interaction: discord.Interaction, reply: Reply, ephemeral: bool) -> None:
    async def answer(reply: Reply) -> None:
        if interaction.response.is_done():
            await interaction.followup.send(**as_message(reply), ephemeral=ephemeral)
        else:
            await interaction.response.send_message(**as_message(reply), ephemeral=ephemeral)

    if _THINKING in interaction.extras:
        await update(interaction, reply)
    else:
        await _deliver(interaction, answer, reply)


async def _deliver(source: Source, request: Callable[[Reply], Awaitable[T]], reply: Reply) -> T:
    channel_id = source.channel.id if source.channel else 0
    return await with_text_fallback(request, reply, bot_of(source).refusals, channel_id)


async def delete_command(ctx: Context) -> bool:
    """Deletes the typed command if the bot may, and says whether it is gone."""
    refusals: Refusals = ctx.bot.refusals
    if not ctx.bot_permissions.manage_messages or refusals.was_refused("delete", ctx.channel.id):
        return False
    try:
        with refusals.noting("delete", ctx.channel.id):
            await ctx.message.delete()
    except REQUEST_FAILED as error:
        return isinstance(error, discord.NotFound)
    return True
