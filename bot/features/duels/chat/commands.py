"""`duel`, the buttons of an offer, and posting the result."""

import logging
from asyncio import to_thread
from contextlib import suppress
from functools import partial

import discord
from discord.app_commands import describe
from discord.ext import commands

from bot.chat.channels import editable
from bot.chat.client import HelpLine, WordLadderBot, now
from bot.chat.commands import hybrid, servers_only
from bot.chat.converters import Member
from bot.chat.layout import as_message
from bot.chat.origin import Context
from bot.chat.permissions import bot_may_send, is_thread_without_bot
from bot.chat.poster import NONCE_LASTS
from bot.chat.replies import (
    REQUEST_FAILED,
    defer_if_slow,
    say,
    send,
    send_and_identify,
    send_privately,
    update,
)
from bot.chat.reply import Reply
from bot.errors import InputError
from bot.features.duels.chat import messages
from bot.features.duels.mode import PLAY_DUEL
from bot.features.duels.rules import DuelError, check_opponent
from bot.features.duels.service import DuelService, DuelView
from bot.features.duels.store import POST_RESULT
from bot.features.play.chat.presenter import BoardPresenter
from bot.features.play.service.boards import Board
from bot.features.play.service.games import GameAction, GameService
from bot.features.servers.chat.arguments import player_of
from bot.locales import N_, _
from bot.runtime.delivery import Problem, RefusedError
from bot.runtime.jobs import Job

log = logging.getLogger(__name__)


class DuelsCog(commands.Cog):
    def __init__(
        self, bot: WordLadderBot, duels: DuelService, games: GameService, presenter: BoardPresenter
    ) -> None:
        self._bot = bot
        self._duels = duels
        self._games = games
        self._presenter = presenter
        bot.router.add(messages.ACCEPT, self._accept)
        bot.router.add(messages.DECLINE, self._decline)
        bot.router.add(PLAY_DUEL, self._play)
        bot.jobs.handle(POST_RESULT, partial(duels.post_result, self._post_result))
        duels.edit_cards_with(self._edit_messages)
        bot.error_wording[DuelError] = messages.refusal
        bot.help_lines.append(HelpLine(N_("`/duel` play against a friend"), needs_server=True))

    @hybrid(
        N_("Offer someone a duel on one puzzle: fewer steps wins"),
        "member",
        "@friend",
        "member:@friend",
    )
    @describe(member=N_("Your opponent"))
    @servers_only
    async def duel(self, ctx: Context, *, member: Member) -> None:
        check_opponent(is_bot=member.bot)
        here = ctx.channel
        if is_thread_without_bot(here):
            raise InputError(
                _(
                    "I am not in this private thread, so could not give the result. "
                    "Mention me here to add me, then try again."
                )
            )
        if not (isinstance(here, discord.abc.GuildChannel | discord.Thread) and bot_may_send(here)):
            raise InputError(
                _("I may not post here, so could not give the result. Try another channel.")
            )
        challenge = self._duels.challenge(player_of(ctx), member.id, ctx.channel.id)
        # A refusal is nobody else's business, so a slow challenge is deferred in private.
        view = await defer_if_slow(ctx, challenge, private=True)
        was_deferred = ctx.interaction is not None and ctx.interaction.response.is_done()
        post = say if was_deferred else send_and_identify
        try:
            offer_id = await post(ctx, messages.duel_message(view))
        except REQUEST_FAILED:
            await self._duels.cancel(view.duel)
            raise
        await self._duels.note_messages(view.duel, offer_id)
        if was_deferred:
            await send(ctx, Reply(_("I have posted your offer of a duel.")), discreet=True)

    async def _accept(self, interaction: discord.Interaction, duel: int) -> None:
        answer = self._duels.accept(duel, interaction.user.id, interaction.user.display_name)
        view, has_begun = await defer_if_slow(interaction, answer)
        await update(interaction, messages.duel_message(view))
        if has_begun:
            told = await interaction.followup.send(
                **as_message(messages.acceptance(view)), wait=True
            )
            offer_id = interaction.message.id if interaction.message else None
            await self._duels.note_messages(view.duel, offer_id, told.id)
            board = await self._board(interaction, duel)
            await send_privately(interaction, await self._presenter.message(board, interaction))

    async def _decline(self, interaction: discord.Interaction, duel: int) -> None:
        view = await defer_if_slow(interaction, self._duels.decline(duel, interaction.user.id))
        await update(interaction, messages.duel_message(view))

    async def _play(self, interaction: discord.Interaction, duel: int) -> None:
        await self._presenter.play(interaction, self._board(interaction, duel))

    async def _board(self, interaction: discord.Interaction, duel_id: int) -> Board:
        user_id = interaction.user.id
        game_id = await self._duels.game_id(duel_id, user_id)
        return await self._games.reopen(GameAction(game_id, user_id, interaction.guild_id))

    async def _edit_messages(self, view: DuelView) -> None:
        duel, poster = view.duel, self._bot.poster
        place = await editable(poster, duel.server_id, duel.channel_id)
        assert not isinstance(place, discord.ForumChannel)
        for message_id, word in [
            (duel.message_id, messages.duel_message),
            (duel.acceptance_message_id, messages.acceptance),
        ]:
            try:
                if message_id:
                    await poster.edit(place, message_id, word(view))
            except RefusedError as refusal:
                if not refusal.is_gone:
                    raise

    async def _post_result(self, view: DuelView, job: Job) -> None:
        """Posts the result where the duel was offered, unless an earlier attempt has."""
        duel, poster = view.duel, self._bot.poster
        guild = poster.guild(duel.server_id)
        # A thread that has been archived leaves the cache, but can still be written to.
        known = guild.get_channel_or_thread(duel.channel_id)
        if known and not bot_may_send(known):
            raise RefusedError(Problem.CANNOT_SEND)
        granted = known.permissions_for(guild.me) if known else guild.me.guild_permissions
        channel = self._bot.get_partial_messageable(duel.channel_id)

        has_looked = False
        if job.is_retry and granted.read_message_history:
            is_result = partial(messages.is_result, view)
            with suppress(RefusedError):  # An archived thread's own permissions are not known.
                if await poster.find(channel, job.first_tried_at, is_result):
                    return
                has_looked = True
        if not has_looked and job.was_interrupted and now() > job.first_tried_at + NONCE_LASTS:
            # Nothing can tell whether it was posted, and both boards show the result anyway.
            log.warning("A duel's result in server %d may not have been posted", duel.server_id)
            return
        reply = await to_thread(messages.duel_result, view, granted.attach_files)
        await poster.send(channel, reply, key=f"duel:{duel.id}")
