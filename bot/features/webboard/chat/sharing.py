"""Posting a result from the web board, in the channel where the player opened it."""

import discord

from bot.chat.permissions import bot_may_send, permits_sending
from bot.chat.replies import REQUEST_FAILED
from bot.chat.reply import Reply
from bot.features.play.chat.presenter import BoardPresenter
from bot.features.play.chat.public import shared_result
from bot.features.play.rules.game import check_sharing
from bot.features.play.service.boards import Board
from bot.features.play.service.games import GameAction, GameService
from bot.features.webboard.chat.current_bot import CurrentBot
from bot.features.webboard.rules import AccessError, AccessFault, Visitor
from bot.runtime.clock import MINUTE
from bot.runtime.delivery import RefusedError
from bot.runtime.jobs import RetryError
from bot.runtime.rate import RateLimit

_NOT_POSTED = (*REQUEST_FAILED, RefusedError, RetryError, TimeoutError)


class Sharing:
    def __init__(self, current: CurrentBot, games: GameService, presenter: BoardPresenter) -> None:
        self._current = current
        self._games = games
        self._presenter = presenter
        # Each attempt spends requests to Discord, and may draw a refusal that counts for a ban.
        self._attempts = RateLimit(most=5, seconds=MINUTE)

    def text(self, board: Board, visitor: Visitor) -> str:
        return self._result(board, visitor).text

    async def post(self, visitor: Visitor, game_id: int) -> Board:
        action = GameAction(game_id, visitor.user_id, visitor.server_id)
        check_sharing(await self._games.game(action), visitor.server_id)
        if self._attempts.is_spent(visitor.user_id):
            raise AccessError(AccessFault.TOO_FAST)
        self._attempts.spend(visitor.user_id)
        channel = await self._channel_open_to(visitor)
        bot = self._current.connected()
        board = await self._games.claim_share(action)
        try:
            destination = bot.get_partial_messageable(channel.id)
            await bot.poster.send(destination, self._result(board, visitor), f"share:{game_id}")
        except _NOT_POSTED as error:
            await self._games.release_share(game_id)
            raise AccessError(AccessFault.CANNOT_POST) from error
        return board

    async def _channel_open_to(self, visitor: Visitor) -> discord.abc.GuildChannel | discord.Thread:
        """Asks afresh, since the player may have been muted or removed after getting their link."""
        guild = self._current.connected().get_guild(visitor.server_id or 0)
        channel = guild.get_channel_or_thread(visitor.channel_id or 0) if guild else None
        if not (guild and channel and bot_may_send(channel)):
            raise AccessError(AccessFault.CANNOT_POST)
        try:
            member = await guild.fetch_member(visitor.user_id)
        except _NOT_POSTED as error:
            raise AccessError(AccessFault.CANNOT_POST) from error
        if not permits_sending(channel.permissions_for(member), channel):
            raise AccessError(AccessFault.CANNOT_POST)
        return channel

    def _result(self, board: Board, visitor: Visitor) -> Reply:
        return shared_result(board, self._presenter.additions(board), visitor.name)
