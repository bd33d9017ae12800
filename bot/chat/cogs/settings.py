"""`setup` and `settings`."""

from contextlib import suppress
from typing import Any, Literal

import discord
from discord.app_commands import Choice, default_permissions, describe

from bot.chat.admins import AdminCog, refuse_unknown_subcommand
from bot.chat.arguments import CHANNEL_HELP, HOUR_HELP, TIMEZONE_HELP, SetupArguments
from bot.chat.converters import Channel, Hour, RoleOrNone
from bot.chat.courier import Courier
from bot.chat.hybrid import hybrid, hybrid_group, servers_only
from bot.chat.messages.settings import settings_message
from bot.chat.origin import Context, can_reply_to, server_of
from bot.chat.permissions import advice
from bot.chat.replies import MAX_CHOICES, as_message, in_time, send
from bot.core.timezones import matching_timezones
from bot.errors import UsageError
from bot.services.posts import Outcome, PostService
from bot.services.settings import Overview, SettingsService
from bot.sources.timezones import timezone_names

_AFTER_SETUP = {
    Outcome.POSTED: "**All set.** I have posted today's puzzle.",
    Outcome.NOT_NEEDED: "**All set.** That channel has today's puzzle already.",
    Outcome.FAILED: "**Saved,** but I could not post today's puzzle.",
}


class Setup(AdminCog):
    def __init__(self, settings: SettingsService, posts: PostService, courier: Courier) -> None:
        self._settings = settings
        self._posts = posts
        self._courier = courier

    @hybrid(
        usage="channel [timezone] [hour]",
        example="#general new york 9",
        slash_example="channel:#general timezone:New York hour:9",
    )
    @default_permissions(manage_guild=True)
    @servers_only
    async def setup(self, ctx: Context, *, arguments: SetupArguments) -> None:
        """Post the daily puzzle in a channel, every day"""
        changes: dict[str, Any] = {"channel_id": arguments.channel.id, "posting": True}
        if arguments.timezone:
            changes["timezone"] = arguments.timezone
        if arguments.hour is not None:
            changes["hour"] = arguments.hour
        server_id = server_of(ctx).id

        async def save_and_post() -> tuple[Overview, str]:
            await self._settings.change(server_id, **changes)
            outcome = await self._posts.post_now(
                server_id, self._courier.deliver, self._courier.revise
            )
            return await self._settings.overview(server_id), _AFTER_SETUP[outcome]

        await self._answer(ctx, *await in_time(ctx, save_and_post(), private=True))

    @hybrid_group(usage="[show|channel|timezone|hour|prefix|length|role|post]", example="hour 9")
    @default_permissions(manage_guild=True)
    @servers_only
    async def settings(self, ctx: Context) -> None:
        """See and change this server's settings"""
        refuse_unknown_subcommand(ctx, "setting")
        await self.show(ctx)

    @hybrid(group=settings)
    async def show(self, ctx: Context) -> None:
        """See this server's settings"""
        overview = await in_time(ctx, self._settings.overview(server_of(ctx).id), private=True)
        await self._answer(ctx, overview, "**Settings**")

    @hybrid("channel", "#general", "channel:#general", group=settings)
    @describe(channel=CHANNEL_HELP)
    async def channel(self, ctx: Context, channel: Channel) -> None:
        """Move the daily post to another channel"""
        await self._change(ctx, channel_id=channel.id)

    @hybrid("timezone", "new york", "timezone:New York", group=settings)
    @describe(timezone=TIMEZONE_HELP)
    async def timezone(self, ctx: Context, *, timezone: str) -> None:
        """Set the time zone, from the next puzzle on"""
        await self._change(ctx, timezone=timezone)

    @hybrid("0-23", "9", "hour:9", group=settings)
    @describe(hour=HOUR_HELP)
    async def hour(self, ctx: Context, *, hour: Hour) -> None:
        """Set the hour of the new puzzle, from the next one on"""
        await self._change(ctx, hour=hour)

    @hybrid("prefix", "?", "prefix:?", group=settings)
    @describe(prefix="What commands begin with, in place of !")
    async def prefix(self, ctx: Context, *, prefix: str) -> None:
        """Set the prefix of typed commands"""
        await self._change(ctx, prefix=prefix)

    @hybrid("3|4|5", "5", "length:5", group=settings)
    @describe(length="The number of letters")
    async def length(self, ctx: Context, length: Literal[3, 4, 5]) -> None:
        """Set the word length, from the next puzzle on"""
        await self._change(ctx, length=length)

    @hybrid("role|none", "@Puzzlers", "role:@Puzzlers", group=settings)
    @describe(role="Leave it out to ping nobody")
    async def role(self, ctx: Context, *, role: RoleOrNone = None) -> None:
        """Choose a role to ping with the daily post"""
        if not (ctx.interaction or ctx.current_argument):
            raise UsageError("Name a role, or say none.")
        await self._change(ctx, role_id=role.id if role else None)

    @hybrid("on|off", "off", "enabled:False", group=settings)
    @describe(enabled="Whether to post. The puzzle can be played either way")
    async def post(self, ctx: Context, enabled: bool) -> None:
        """Turn the daily post on or off"""
        await self._change(ctx, posting=enabled)

    @setup.autocomplete("timezone")
    @timezone.autocomplete("timezone")
    async def _complete_timezone(self, _: discord.Interaction, typed: str) -> list[Choice[str]]:
        names = matching_timezones(typed, timezone_names())[:MAX_CHOICES]
        return [Choice(name=name.replace("_", " "), value=name) for name in names]

    async def _change(self, ctx: Context, **changes: Any) -> None:
        work = self._settings.change(server_of(ctx).id, **changes)
        await self._answer(ctx, await in_time(ctx, work, private=True), "**Saved.**")

    async def _answer(self, ctx: Context, overview: Overview, lead: str) -> None:
        obstacle = self._courier.obstacle(overview.settings)
        reply = settings_message(
            overview, lead, obstacle, advice(server_of(ctx), overview.settings)
        )
        if ctx.interaction or can_reply_to(ctx):
            await send(ctx, reply, discreet=True)
        else:  # The missing permission is likely the very thing that the admin needs to hear of.
            with suppress(discord.Forbidden):
                await ctx.author.send(**as_message(reply))
