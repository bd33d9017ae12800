"""`practice`, `archive`, and the buttons that begin a game."""

from contextlib import suppress

import discord
from discord.app_commands import describe
from discord.ext import commands

from bot.chat.client import HelpLine, Topic, WordLadderBot
from bot.chat.commands import hybrid, servers_only
from bot.chat.origin import (
    Context,
    Source,
    joined_server,
    own_language,
    server_id_of,
    server_of,
)
from bot.chat.replies import send_privately
from bot.chat.reply import Reply
from bot.errors import InputError, UsageError
from bot.features.play import actions
from bot.features.play.chat.arguments import PracticeArguments, PuzzleNumber, pair_from
from bot.features.play.chat.buttons import play_daily
from bot.features.play.chat.presenter import BoardPresenter
from bot.features.play.chat.wording import no_ladder
from bot.features.play.rules.drawing import CLUED_LENGTH
from bot.features.play.rules.errors import NoLadderError, PlayError, PlayFault
from bot.features.play.service.boards import Board
from bot.features.play.service.lobby import LobbyService
from bot.features.servers.rules.members import Player
from bot.locales import N_, _


class LobbyCog(commands.Cog):
    def __init__(self, bot: WordLadderBot, lobby: LobbyService, presenter: BoardPresenter) -> None:
        self._bot = bot
        self._lobby = lobby
        self._presenter = presenter
        bot.router.add(actions.PLAY_DAILY, self._play_daily)
        bot.router.add(actions.PLAY_ARCHIVE, self._play_archive)
        bot.router.add(actions.PLAY_PRACTICE, self._play_practice)
        bot.router.add(actions.PLAY_CLUED, self._play_clued)
        bot.error_wording[NoLadderError] = no_ladder
        practice = N_("`/practice` puzzles for fun, with clues or your own words")
        bot.help_lines += [
            HelpLine(practice, (Topic.FIRST, Topic.PLAYING)),
            HelpLine(N_("`/guess` `/hint` `/undo` `/giveup` to play"), (Topic.PLAYING,)),
            HelpLine(N_("`/archive` a past daily"), (Topic.PLAYING,), needs_server=True),
        ]

    @hybrid(
        N_("Play a rated puzzle at your level, or choose a length, a par, clues or your own words"),
        "[length] [par] [start] [end] [clues]",
        "4 5",
        "length:4 par:5",
    )
    async def practice(self, ctx: Context, *, arguments: PracticeArguments) -> None:
        length, par, player = arguments.length, arguments.par, (ctx.author.id, server_id_of(ctx))
        if pair := pair_from(arguments.start, arguments.end):
            if length is not None or par is not None:
                raise UsageError(
                    _("Your two words decide the length and the par, so leave those out.")
                )
            game = self._lobby.own_pair(*player, *pair, arguments.clues)
        elif not arguments.clues:
            game = self._lobby.practice(*player, length, par, _language_away(ctx))
        elif length in (None, CLUED_LENGTH):
            game = self._lobby.clued(*player, par)
        else:
            raise UsageError(
                _(
                    "Puzzles with clues always have four letters. "
                    "To choose the par, type `par` before the number: `clues par 5`."
                )
            )
        await self._presenter.show_or_offer(ctx, game)

    @hybrid(N_("Play one of this server's past puzzles, unranked"), "number", "1", "number:1")
    @describe(number=N_("The number of a daily puzzle that has closed"))
    @servers_only
    async def archive(self, ctx: Context, number: PuzzleNumber) -> None:
        game = self._lobby.archive(server_of(ctx).id, ctx.author.id, number)
        await self._presenter.show_or_offer(ctx, game)

    async def _play_daily(self, interaction: discord.Interaction, server: int, number: int) -> None:
        async def open_daily() -> Board:
            player, here = await player_in(self._bot, server, interaction), interaction.guild_id
            if number:
                board = await self._lobby.numbered(player, number)
                if here == server or not board.game.ranked_in:
                    return board
            return await self._lobby.daily(player, here, number)  # `guess` now plays in it here.

        try:
            await self._presenter.play(interaction, open_daily())
        except PlayError as error:  # In its last hour a puzzle is neither today's nor archived.
            if error.fault not in (PlayFault.ARCHIVE_EMPTY, PlayFault.NOT_IN_ARCHIVE):
                raise
            text = _("Daily #{number} can no longer be started.", number=number)
            todays = play_daily(server, label=_("Play today's puzzle"))
            await send_privately(interaction, Reply(text, [todays]))

    async def _play_archive(
        self, interaction: discord.Interaction, server: int, number: int
    ) -> None:
        async def open_archive() -> Board:
            player = await player_in(self._bot, server, interaction)
            return await self._lobby.archive(server, player.user_id, number)

        await self._presenter.open(interaction, open_archive())

    async def _play_practice(self, interaction: discord.Interaction, length: int, par: int) -> None:
        """Opens the game in a new message, so that the previous result stays in view."""
        user_id, server_id = interaction.user.id, interaction.guild_id
        language = _language_away(interaction)
        game = self._lobby.practice(user_id, server_id, length or None, par or None, language)
        await self._presenter.open(interaction, game)

    async def _play_clued(self, interaction: discord.Interaction, par: int) -> None:
        game = self._lobby.clued(interaction.user.id, interaction.guild_id, par or None)
        await self._presenter.open(interaction, game)


async def player_in(bot: WordLadderBot, server_id: int, interaction: discord.Interaction) -> Player:
    """Returns the presser as a player. Outside the server, their membership is checked."""
    user = interaction.user
    if interaction.guild_id == server_id:
        return Player(server_id, user.id, user.display_name)
    if guild := await bot.lookups.joined_server(server_id):
        with suppress(discord.NotFound):
            return Player(server_id, user.id, (await guild.fetch_member(user.id)).display_name)
    raise InputError(
        _(
            "That puzzle belongs to another server. "
            "You and I both have to be in that server for you to play it."
        )
    )


def _language_away(source: Source) -> str | None:
    """Where no server chooses the words, the player's own language does."""
    return None if joined_server(source) else own_language(source)
