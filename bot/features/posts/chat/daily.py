"""`daily` and `play`."""

from contextlib import suppress

from discord.app_commands import describe
from discord.ext import commands

from bot.chat.client import HelpLine, Topic, WordLadderBot
from bot.chat.commands import hybrid
from bot.chat.origin import Context, joined_server, server_id_of, server_of
from bot.chat.replies import send
from bot.features.play.chat.arguments import PuzzleNumberOrNone
from bot.features.play.chat.presenter import BoardPresenter
from bot.features.play.rules.errors import PlayError
from bot.features.play.service.lobby import LobbyService
from bot.features.posts.chat.card import card_message
from bot.features.posts.service.cards import CardService
from bot.features.servers.chat.arguments import (
    player_of,
)
from bot.features.world.service import WorldService
from bot.locales import N_, public_language

_NUMBER_HELP = N_("An earlier puzzle's number, to play it from the archive")


class DailyCog(commands.Cog):
    def __init__(
        self,
        bot: WordLadderBot,
        cards: CardService,
        lobby: LobbyService,
        world: WorldService,
        presenter: BoardPresenter,
    ) -> None:
        self._world = world
        self._cards = cards
        self._lobby = lobby
        self._presenter = presenter
        bot.help_lines[:0] = [  # The daily comes before all else.
            HelpLine(N_("`/play` today's puzzle, in private")),
            HelpLine(N_("`/daily` today's puzzle, in private"), (Topic.PLAYING,)),
        ]

    @hybrid(N_("Play today's puzzle"), "[number]", "12", "number:12")
    @describe(number=_NUMBER_HELP)
    async def daily(self, ctx: Context, number: PuzzleNumberOrNone = None) -> None:
        if number is None and joined_server(ctx) is None:
            game = self._world.open(ctx.author.id, server_id_of(ctx), public_language())
            await self._presenter.show_or_offer(ctx, game)
            return
        player = player_of(ctx)
        if number is not None:
            await self._presenter.show_or_offer(ctx, self._lobby.numbered(player, number))
        elif ctx.interaction:
            await self._presenter.show(ctx.interaction, self._lobby.daily(player, player.server_id))
        else:  # A typed command cannot be answered privately.
            with suppress(PlayError):  # The card is for everyone, even if this player cannot play.
                await self._lobby.daily(player, player.server_id)  # `guess` now plays in it.
            card = await self._cards.todays(player.server_id)
            await send(ctx, card_message(card, server_of(ctx)))

    # Music bots have `!play` too, so text that is no puzzle's number is meant for one of them.
    @hybrid(N_("Play today's puzzle"), "[number]", "12", "number:12", ignores_other_text=True)
    @describe(number=_NUMBER_HELP)
    async def play(self, ctx: Context, number: PuzzleNumberOrNone = None) -> None:
        await self.daily(ctx, number)
