"""`daily`, `play` and `setup`."""

from contextlib import suppress
from functools import partial
from typing import Annotated, Self

import discord
from discord.app_commands import Choice, default_permissions, describe
from discord.ext import commands

from bot.chat.client import HelpLine, Topic, WordLadderBot
from bot.chat.commands import AdminCog, hybrid, servers_only
from bot.chat.converters import Channel, ChannelConverter
from bot.chat.origin import Context, joined_server, server_id_of, server_of
from bot.chat.replies import defer_if_slow, send
from bot.features.play.chat.arguments import PuzzleNumberOrNone
from bot.features.play.chat.presenter import BoardPresenter
from bot.features.play.rules.errors import PlayError
from bot.features.play.service.lobby import LobbyService
from bot.features.posts.chat.card import card_message
from bot.features.posts.chat.channel import edit_post, publish, send_post
from bot.features.posts.chat.ping import ping
from bot.features.posts.chat.settings import CHANNEL_HELP
from bot.features.posts.service.cards import CardService
from bot.features.posts.service.posts import Outcome, PostService
from bot.features.posts.store import EDIT_POST, PING_ROLE, PUBLISH_POST, SEND_POST
from bot.features.servers.chat.arguments import (
    HOUR_HELP,
    TIMEZONE_HELP,
    HourConverter,
    admin_of,
    player_of,
    schedule_changes,
    timezone_choices,
)
from bot.features.servers.chat.hours import hour_and_zone
from bot.features.servers.chat.messages import long_wait_question
from bot.features.servers.chat.page import SettingsPage, tell_admin
from bot.features.servers.rules.settings import Changes, LongWait
from bot.features.world.service import WorldService
from bot.locales import N_, _, public_language

_NUMBER_HELP = N_("An earlier puzzle's number, to play it from the archive")
AFTER_SETUP = {
    Outcome.POSTED: N_("**All set.** I have posted today's puzzle."),
    Outcome.NOT_NEEDED: N_("**All set.** That channel has today's puzzle already."),
    Outcome.FAILED: N_("**Saved,** but I could not post today's puzzle."),
}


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


class SetupArguments(commands.FlagConverter):
    """By prefix, these arguments come in order and unnamed, and a city may contain spaces."""

    channel: Channel = commands.flag(description=CHANNEL_HELP)
    timezone: str | None = commands.flag(default=None, description=TIMEZONE_HELP)
    hour: Annotated[int | None, HourConverter] = commands.flag(default=None, description=HOUR_HELP)

    @classmethod
    async def convert(cls, ctx: Context, argument: str) -> Self:
        channel, *rest = argument.split()
        self = cls()
        self.channel = await ChannelConverter().convert(ctx, channel)
        self.hour, self.timezone = hour_and_zone(" ".join(rest))
        return self


class SetupCog(AdminCog):
    def __init__(self, bot: WordLadderBot, posts: PostService, page: SettingsPage) -> None:
        self._posts = posts
        self._page = page
        self._edit_post = partial(edit_post, bot.poster)
        bot.jobs.handle(SEND_POST, partial(posts.send, partial(send_post, bot.poster)))
        bot.jobs.handle(EDIT_POST, partial(posts.edit, self._edit_post))
        bot.jobs.handle(PING_ROLE, partial(posts.ping, partial(ping, bot.poster)))
        bot.jobs.handle(PUBLISH_POST, partial(posts.publish, partial(publish, bot.poster)))

    @hybrid(
        N_("Post the daily puzzle in a channel, every day"),
        "channel [timezone] [hour]",
        "{channel} {city} 9",
        "channel:{channel} timezone:{city} hour:9",
    )
    @default_permissions(manage_guild=True)
    @servers_only
    async def setup(self, ctx: Context, *, arguments: SetupArguments) -> None:
        reading = schedule_changes(arguments.timezone, arguments.hour)
        changes = await defer_if_slow(ctx, reading, private=True)
        try:
            await self._set_up(ctx, arguments.channel.id, changes)
        except LongWait as wait:  # The channel need not wait for the answer.
            await self._set_up(ctx, arguments.channel.id, {})
            await tell_admin(ctx, long_wait_question(wait))

    async def _set_up(self, ctx: Context, channel_id: int, changes: Changes) -> None:
        work = self._posts.set_up(self._edit_post, admin_of(ctx), channel_id, changes)
        overview, outcome = await defer_if_slow(ctx, work, private=True)
        await self._page.show(ctx, _(AFTER_SETUP[outcome]), overview)

    @setup.autocomplete("timezone")
    async def _complete_timezone(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        return await timezone_choices(typed)
