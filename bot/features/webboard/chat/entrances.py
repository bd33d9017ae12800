"""The ways from chat to the web board: the Open board link, and launching the Activity."""

import discord

from bot.chat.origin import Source, own_language, server_id_of, user_of
from bot.chat.reply import Button
from bot.db.errors import StorageError
from bot.features.play.rules.game import Game
from bot.features.webboard.chat.current_bot import CurrentBot
from bot.features.webboard.rules import Visitor
from bot.features.webboard.service.sessions import SessionService
from bot.locales import _


def board_url(public_url: str, token: str, game_id: int) -> str:
    """A browser sends the part after # to no server, so the token reaches no log or Referer."""
    return f"{public_url}#game={game_id}&token={token}"


class Entrances:
    def __init__(self, current: CurrentBot, sessions: SessionService) -> None:
        self._current = current
        self._sessions = sessions

    async def link(self, game: Game, source: Source) -> Button | None:
        bot = self._current.bot
        if not (bot and self._current.is_serving and bot.settings.public_url):
            return None
        server_id = server_id_of(source) if game.is_at_home_anywhere else game.server_id
        is_in_its_server = server_id is not None and server_id == server_id_of(source)
        visitor = Visitor(
            game.user_id,
            user_of(source).display_name,
            server_id,
            channel_id=source.channel.id if is_in_its_server and source.channel else None,
            has_daily=is_in_its_server and bot.get_guild(server_id or 0) is not None,
            language=own_language(source),
        )
        try:
            token = await self._sessions.token_for(visitor)
        except StorageError:  # The move is saved, so show its board regardless.
            return None
        return Button(_("Open board"), url=board_url(bot.settings.public_url, token, game.id))

    async def prepare_launch(self, game: Game, interaction: discord.Interaction) -> bool:
        """Says whether the Activity can show the game here, and if so tells it which game."""
        if not (self._current.has_activity and interaction.client.application_flags.embedded):
            return False
        is_at_home = game.is_at_home_anywhere or game.server_id == interaction.guild_id
        if not is_at_home or interaction.channel_id is None:
            return False
        try:
            await self._sessions.note_launch(game, interaction.channel_id)
        except StorageError:
            return False
        return True
