"""`duel`, the buttons of an offer, and posting the result."""

from functools import partial

import discord
from discord.app_commands import describe
from discord.ext import commands

from bot.chat.client import HelpLine, Topic, WordLadderBot
from bot.chat.commands import hybrid, servers_only
from bot.chat.converters import Member
from bot.chat.layout import as_message
from bot.chat.origin import Context, Source
from bot.chat.replies import defer_if_slow, post_publicly, send_privately, update
from bot.features.contests.chat import check_place, edit_message, post_card, post_result, presser
from bot.features.duels.chat import messages
from bot.features.duels.mode import PLAY_DUEL
from bot.features.duels.rules import DuelError, DuelFault
from bot.features.duels.service import DuelService, DuelView
from bot.features.duels.store import POST_RESULT
from bot.features.play.chat.presenter import BoardPresenter
from bot.features.play.service.boards import Board
from bot.features.play.service.games import GameAction, GameService
from bot.features.servers.chat.arguments import player_of
from bot.features.servers.rules.members import Player
from bot.locales import N_, _
from bot.runtime.delivery import RefusedError
from bot.runtime.jobs import Job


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
        bot.router.add(messages.REMATCH, self._rematch)
        bot.router.add(PLAY_DUEL, self._play)
        bot.jobs.handle(POST_RESULT, partial(duels.post_result, self._post_result))
        duels.edit_cards_with(self._edit_messages)
        bot.error_wording[DuelError] = messages.refusal
        line = N_("`/duel` play against a friend")
        bot.help_lines.append(HelpLine(line, (Topic.FIRST, Topic.TOGETHER), needs_server=True))

    @hybrid(
        N_("Invite someone to a duel: you play the same puzzle, and fewer steps wins"),
        "member",
        "{member}",
        "member:{member}",
    )
    @describe(member=N_("Your opponent"))
    @servers_only
    async def duel(self, ctx: Context, *, member: Member) -> None:
        if member.bot:
            raise DuelError(DuelFault.OPPONENT_IS_BOT)
        await self._offer(ctx, player_of(ctx), member.id)

    async def _rematch(self, interaction: discord.Interaction, duel: int) -> None:
        """The first press makes an offer, and the rival's press accepts it."""
        player = presser(interaction)
        rival_id = await self._duels.rival_of(duel, player.user_id)
        offer = await self._duels.offer_to(player.user_id, rival_id)
        if offer is None or offer.channel_id != interaction.channel_id:
            await self._offer(interaction, player, rival_id)
            return
        answer = self._duels.accept(offer.id, player.user_id, player.name)
        view, has_begun = await defer_if_slow(interaction, answer, private=True)
        if not has_begun:
            await send_privately(interaction, messages.duel_message(view))
            return
        told_id = await post_publicly(interaction, messages.acceptance(view), _("The duel is on."))
        await self._duels.note_messages(view.duel, None, told_id)
        await self._send_board(interaction, offer.id)

    async def _offer(self, source: Source, challenger: Player, opponent_id: int) -> None:
        check_place(source.channel)
        assert source.channel
        work = self._duels.challenge(challenger, opponent_id, source.channel.id)
        # A refusal is nobody else's business, so a slow offer is deferred in private.
        view = await defer_if_slow(source, work, private=True)
        offer, notice = messages.duel_message(view), _("I have posted your duel invitation.")
        await post_card(self._duels, view.duel, post_publicly(source, offer, notice))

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
            await self._send_board(interaction, duel)

    async def _send_board(self, interaction: discord.Interaction, duel_id: int) -> None:
        board = await self._board(interaction, duel_id)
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
        duel = view.duel
        for message_id, build in [
            (duel.message_id, messages.duel_message),
            (duel.acceptance_message_id, messages.acceptance),
        ]:
            try:
                await edit_message(self._bot, duel, message_id, build(view))
            except RefusedError as refusal:
                if not refusal.is_gone:
                    raise

    async def _post_result(self, view: DuelView, job: Job) -> None:
        build, is_result = partial(messages.duel_result, view), partial(messages.is_result, view)
        await post_result(self._bot, view.duel, job, build, is_result)
