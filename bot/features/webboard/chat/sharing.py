"""Posting a result from the web board, in the channel where the player opened it.

A Share for another process's server takes 5 requests to Discord, against 2.
"""

from contextlib import suppress

from bot.chat.replies import REQUEST_FAILED
from bot.features.play.chat.presenter import BoardPresenter, ShareRequest
from bot.features.play.chat.public import shared_result
from bot.features.play.rules.game import check_sharing
from bot.features.play.rules.requests import Visitor
from bot.features.play.rules.view import BoardView
from bot.features.play.service.boards import Board
from bot.features.play.service.games import GameAction, GameService
from bot.features.webboard.chat.current_bot import CurrentBot
from bot.features.webboard.rules import AccessError, AccessFault
from bot.runtime.clock import MINUTE
from bot.runtime.delivery import NotTakenError, RefusedError
from bot.runtime.jobs import RetryError
from bot.runtime.rate import RateLimit

_NOT_POSTED = (*REQUEST_FAILED, NotTakenError, RefusedError, RetryError, TimeoutError)


def share_text(board: Board, view: BoardView, visitor: Visitor) -> str:
    return shared_result(board, view, visitor.name).text


class Sharing:
    def __init__(self, current: CurrentBot, games: GameService, presenter: BoardPresenter) -> None:
        self._current = current
        self._games = games
        self._presenter = presenter
        # Each attempt spends requests to Discord, and may draw a refusal that counts for a ban.
        self._attempts = RateLimit(most=5, seconds=MINUTE)

    async def post(self, visitor: Visitor, game_id: int) -> Board:
        action = GameAction(game_id, visitor.user_id, visitor.server_id)
        check_sharing(await self._games.game(action), visitor.server_id)
        if self._attempts.is_spent(visitor.user_id):
            raise AccessError(AccessFault.TOO_FAST)
        self._attempts.spend(visitor.user_id)
        channel_id = await self._channel_open_to(visitor)
        request = ShareRequest(action, visitor.name, channel_id)
        is_member = channel_id is not None or await self._is_member(visitor)
        if is_member and await self._presenter.redirect_share(request):
            return await self._games.reopen(action)
        if channel_id is None:
            raise AccessError(AccessFault.CANNOT_POST)
        bot = self._current.connected()
        board = await self._games.claim_share(action)
        try:
            destination = bot.get_partial_messageable(channel_id)
            result = await self._presenter.result(board, visitor.name)
            await bot.poster.send(destination, result, f"share:{game_id}")
        except _NOT_POSTED as error:
            await self._games.release_share(game_id)
            raise AccessError(AccessFault.CANNOT_POST) from error
        return board

    async def _channel_open_to(self, visitor: Visitor) -> int | None:
        """Asks afresh, since the player may have been muted or removed after getting their link."""
        lookups = self._current.connected().lookups
        server_id, channel_id = visitor.server_id, visitor.channel_id
        with suppress(*_NOT_POSTED):
            if (
                server_id
                and channel_id
                and await lookups.may_both_send(server_id, channel_id, visitor.user_id)
            ):
                return channel_id
        return None

    async def _is_member(self, visitor: Visitor) -> bool:
        with suppress(*_NOT_POSTED):
            if guild := await self._current.connected().lookups.joined_server(visitor.server_id):
                return not (await guild.fetch_member(visitor.user_id)).is_timed_out()
        return False
