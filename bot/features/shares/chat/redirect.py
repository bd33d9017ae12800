"""Sending a Share where the server wants it, and telling its player where it went."""

from contextlib import suppress

from bot.chat.client import WordLadderBot
from bot.chat.replies import REQUEST_FAILED
from bot.features.play.chat.presenter import BoardPresenter, ShareRequest
from bot.features.play.chat.wording import story_strip
from bot.features.play.rules.game import check_sharing
from bot.features.play.service.boards import Board
from bot.features.posts.rules import POST_CHANNEL
from bot.features.servers.rules.settings import ServerSettings
from bot.features.shares.rules import RESULTS, Results, are_redirected
from bot.features.shares.service import ShareService
from bot.locales import _


class ShareRedirector:
    def __init__(self, bot: WordLadderBot, shares: ShareService, presenter: BoardPresenter) -> None:
        self._lookups = bot.lookups
        self._shares = shares
        self._presenter = presenter

    async def redirect(self, request: ShareRequest) -> str | None:
        """Returns what to tell the player, or None to leave the Share where it was pressed."""
        settings = await self._shares.settings_for(request.action)
        if settings is None:
            return None
        if settings.server_id == request.action.server_id:
            return await self._post(settings, request) if are_redirected(settings) else None
        if moved := await self._moved_to_daily_channel(settings, request):
            return await self._post(settings, moved)
        return await self._text_to_copy(settings, request)

    async def _moved_to_daily_channel(
        self, settings: ServerSettings, request: ShareRequest
    ) -> ShareRequest | None:
        """Moves a request from outside the daily's server, such as a DM, to the daily's channel."""
        server_id, channel_id, action = settings.server_id, settings[POST_CHANNEL], request.action
        with suppress(*REQUEST_FAILED):
            if guild := await self._lookups.joined_server(server_id):
                member = await guild.fetch_member(action.user_id)
                if not (
                    channel_id
                    and await self._lookups.may_both_send(server_id, channel_id, member.id)
                ):
                    channel_id = None
                if (channel_id or are_redirected(settings)) and not member.is_timed_out():
                    return ShareRequest(action, member.display_name, channel_id)
        return None

    async def _post(self, settings: ServerSettings, request: ShareRequest) -> str:
        server_id, action = settings.server_id, request.action
        await self._shares.take(settings, *request, _strip)
        if settings[RESULTS] is Results.MESSAGE:
            if await self._shares.is_banned(server_id, action.user_id):
                return _(
                    "An admin has taken you off this server's leaderboards, so your result is "
                    "not shown with the others."
                )
            return _("**Shared.** Results here go into one message a day.")
        try:
            posted = await self._shares.where_posted(server_id, action.game_id)
        except TimeoutError:
            return _("Your result is on its way.")
        if posted is None:
            return await self._text_to_copy(settings, request)
        return _("**Shared** in {channel}.", channel=f"<#{posted.channel_id}>")

    async def _text_to_copy(self, settings: ServerSettings, request: ShareRequest) -> str:
        board = await self._shares.board(request.action)
        check_sharing(board.game, settings.server_id)
        why = _("I have nowhere to post your result in the server. You can copy it:")
        result = await self._presenter.result(board, request.name)
        return f"{why}\n{result.text}"


def _strip(board: Board) -> str:
    return story_strip(board.game, board.review) if board.review else ""
