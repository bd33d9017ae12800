"""`setup`, and the handlers of the post's jobs."""

from functools import partial
from typing import Annotated, Self

import discord
from discord.app_commands import Choice, default_permissions
from discord.ext import commands

from bot.chat.client import WordLadderBot
from bot.chat.commands import AdminCog, hybrid, servers_only
from bot.chat.converters import Channel, ChannelConverter
from bot.chat.origin import Context
from bot.chat.replies import defer_if_slow
from bot.features.posts.chat.channel import edit_post, publish, send_post
from bot.features.posts.chat.ping import ping
from bot.features.posts.chat.settings import CHANNEL_HELP
from bot.features.posts.service.posts import Outcome, PostService
from bot.features.posts.store import EDIT_POST, PING_ROLE, PUBLISH_POST, SEND_POST
from bot.features.servers.chat.arguments import (
    HOUR_HELP,
    TIMEZONE_HELP,
    HourConverter,
    admin_of,
    schedule_changes,
    timezone_choices,
)
from bot.features.servers.chat.hours import hour_and_zone
from bot.features.servers.chat.messages import long_wait_question
from bot.features.servers.chat.page import SettingsPage, tell_admin
from bot.features.servers.rules.settings import Changes, LongWait
from bot.locales import N_, _

AFTER_SETUP = {
    Outcome.POSTED: N_("**All set.** I have posted today's puzzle."),
    Outcome.NOT_NEEDED: N_("**All set.** That channel has today's puzzle already."),
    Outcome.FAILED: N_("**Saved,** but I could not post today's puzzle."),
}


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
