"""The ways from chat to the web board: the Open board link, and launching the Activity."""

from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

import discord

from bot.chat.errors import tell
from bot.chat.origin import Source, bot_of, is_forced_private, own_language, server_id_of, user_of
from bot.chat.replies import defer_if_slow, launch_activity, send_privately_when_ready
from bot.chat.reply import Button, Reply
from bot.custom_ids import CustomId
from bot.db.errors import StorageError
from bot.features.play.rules.game import Game
from bot.features.play.rules.requests import Visitor
from bot.features.play.service.games import GameAction, GameService
from bot.features.webboard.chat.current_bot import CurrentBot
from bot.features.webboard.service.sessions import SessionService
from bot.locales import _

LAUNCH = CustomId("game:launch", game=int)
LAUNCH_MATCH = CustomId("match:launch")
SIGN_OUT = CustomId("web:sign-out")
_CHANNELS_WITH_ACTIVITIES = (
    discord.ChannelType.text,
    discord.ChannelType.voice,
    discord.ChannelType.private,
)


def board_url(public_url: str, token: str, place: str) -> str:
    """A browser sends the part after # to no server, so the token reaches no log or Referer."""
    return f"{public_url}#{place}&token={token}"


class Entrances:
    def __init__(self, current: CurrentBot, sessions: SessionService, games: GameService) -> None:
        self._current = current
        self._sessions = sessions
        self._games = games

    async def buttons(self, game: Game, source: Source) -> list[Button]:
        server_id = server_id_of(source) if game.is_global else game.server_id
        buttons = await self._link(f"game={game.id}", server_id, source)
        if self._has_activity_for(game, source):
            buttons.append(Button(_("Open as Activity"), LAUNCH.of(game.id)))
        return buttons

    async def match_buttons(self, match_id: int, source: Source) -> list[Button]:
        """The match must be in the source's channel. Only its user may ever see these."""
        buttons = await self._link(f"match={match_id}", server_id_of(source), source)
        if self._has_activity(source):
            buttons.append(Button(_("Open as Activity"), LAUNCH_MATCH.of()))
        return buttons

    async def _link(self, place: str, server_id: int | None, source: Source) -> list[Button]:
        bot = self._current.bot
        if not (bot and self._current.is_serving and bot.settings.public_url):
            return []
        is_in_its_server = server_id is not None and server_id == server_id_of(source)
        visitor = Visitor(
            user_of(source).id,
            user_of(source).display_name,
            server_id,
            channel_id=source.channel.id if is_in_its_server and source.channel else None,
            has_daily=is_in_its_server and bot.get_guild(server_id or 0) is not None,
            language=own_language(source),
        )
        try:
            token = await self._sessions.token_for(visitor)
        except StorageError:  # The move is saved, so show its board regardless.
            return []
        return [Button(_("Open board"), url=board_url(bot.settings.public_url, token, place))]

    async def prepare_launch(self, game: Game, interaction: discord.Interaction) -> bool:
        return _is_sure_to_open(interaction) and await self._note_launch(game, interaction)

    async def prepare_match_launch(self, interaction: discord.Interaction) -> bool:
        """Says whether Play should launch the Activity, for the match in its channel."""
        return _is_sure_to_open(interaction) and await self._note_match_launch(interaction)

    async def launch(self, interaction: discord.Interaction, game: int) -> None:
        async def prepare() -> bool:
            action = GameAction(game, interaction.user.id, interaction.guild_id)
            return await self._note_launch(await self._games.game(action), interaction)

        await _launch(interaction, prepare())

    async def launch_match(self, interaction: discord.Interaction) -> None:
        await _launch(interaction, self._note_match_launch(interaction))

    def sign_out_buttons(self) -> list[Button]:
        is_offered = self._current.is_serving
        return [Button(_("Sign out everywhere"), SIGN_OUT.of())] if is_offered else []

    async def sign_out(self, interaction: discord.Interaction) -> None:
        async def end_all() -> Reply:
            await self._sessions.end_everywhere(interaction.user.id)
            return Reply(
                _(
                    "You are signed out of the web board everywhere, and your old links no "
                    "longer work."
                )
            )

        await send_privately_when_ready(interaction, end_all())

    def _has_activity(self, source: Source) -> bool:
        return self._current.has_activity and bot_of(source).application_flags.embedded

    def _has_activity_for(self, game: Game, source: Source) -> bool:
        is_here = game.is_global or game.server_id == server_id_of(source)
        return is_here and self._has_activity(source)

    async def _note_match_launch(self, interaction: discord.Interaction) -> bool:
        if self._has_activity(interaction):
            with suppress(StorageError):
                await self._sessions.note_match_launch(interaction.user.id)
                return True
        return False

    async def _note_launch(self, game: Game, interaction: discord.Interaction) -> bool:
        if self._has_activity_for(game, interaction) and interaction.channel_id:
            with suppress(StorageError):
                await self._sessions.note_launch(game, interaction.channel_id)
                return True
        return False


async def _launch(interaction: discord.Interaction, prepare: Coroutine[Any, Any, bool]) -> None:
    """Answers the button. The message stays, in case the Activity does not open."""
    is_ready = await defer_if_slow(interaction, prepare, private=True)
    if not (is_ready and await launch_activity(interaction)):
        await tell(interaction, _("The Activity did not open. You can keep playing in chat."))


def _is_sure_to_open(interaction: discord.Interaction) -> bool:
    """Discord may accept a launch and then show the player nothing, so its answer is no guide."""
    channel = interaction.channel
    if channel is None or channel.type not in _CHANNELS_WITH_ACTIVITIES:
        return False
    if interaction.guild_id and not interaction.permissions.use_embedded_activities:
        return False
    return bot_of(interaction).is_verified and not is_forced_private(interaction)
