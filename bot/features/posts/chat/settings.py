"""The daily post's settings, as admins see and change them."""

import discord
from discord.app_commands import describe

from bot.chat.channels import TAKE_POSTS
from bot.chat.client import WordLadderBot
from bot.chat.commands import hybrid
from bot.chat.converters import Channel, RoleOrNone
from bot.chat.origin import Context, server_of
from bot.chat.reply import RoleMenu
from bot.chat.roles import why_not_by
from bot.errors import InputError, UsageError
from bot.features.posts.chat.notes import post_notes
from bot.features.posts.rules import IS_ROLE_OPEN, PINGED_ROLE, POST_CHANNEL, POSTING, PUBLISHING
from bot.features.posts.service.posts import PostService
from bot.features.servers.chat.controls import (
    ChannelSetting,
    MenuSetting,
    SettingSection,
    SwitchSetting,
)
from bot.features.servers.chat.page import Control, Note, SettingsPage
from bot.features.servers.rules.settings import Changes, ServerSettings
from bot.features.servers.service.settings import Overview
from bot.locales import N_, _

CHANNEL_HELP = N_("Where to post the daily puzzle")


class PostChannelSetting(ChannelSetting):
    setting = POST_CHANNEL
    position = 10
    is_on_short_screen = True
    channel_types = TAKE_POSTS
    log_set = N_("{admin} moved the post to {value}")

    def __init__(self, bot: WordLadderBot, page: SettingsPage, posts: PostService) -> None:
        super().__init__(bot, page)
        self._posts = posts

    @hybrid(
        N_("Move the daily post to another channel"), "channel", "{channel}", "channel:{channel}"
    )
    @describe(channel=CHANNEL_HELP)
    async def channel(self, ctx: Context, channel: Channel) -> None:
        await self.page.save(ctx, POST_CHANNEL.to(channel.id))

    async def rows(self, guild: discord.Guild, overview: Overview) -> list[str]:
        settings = overview.settings
        channel = self.format(settings[POST_CHANNEL])
        if settings[POST_CHANNEL] is None:
            return [_("Daily post: not set up. `/setup` starts it")]
        if not settings[POSTING]:
            return [_("Daily post: off, in {channel}", channel=channel)]
        if settings[PUBLISHING]:
            return [_("Daily post: on, and published, in {channel}", channel=channel)]
        return [_("Daily post: on, in {channel}", channel=channel)]

    async def notes(self, guild: discord.Guild, overview: Overview) -> list[Note]:
        return await post_notes(self._posts, self.bot, guild, overview.settings)


class PingedRoleSetting(MenuSetting[int | None]):
    setting = PINGED_ROLE
    position = 20
    log_set = N_("{admin} set the role to ping to {value}")
    log_cleared = N_("{admin} removed the role to ping")

    @hybrid(N_("Choose a role to ping with the daily post"), "role|none", "{role}", "role:{role}")
    @describe(role=N_("Leave it out to ping nobody"))
    async def role(self, ctx: Context, *, role: RoleOrNone = None) -> None:
        if not (ctx.interaction or ctx.current_argument):
            raise UsageError(_("Name a role, or type none to ping nobody."))
        await self.page.save(ctx, _role_changes(ctx.author, role))

    def format(self, value: int | None) -> str:
        return f"<@&{value}>"

    def changes_for(self, interaction: discord.Interaction, choice: str) -> Changes:
        return _role_changes(interaction.user, server_of(interaction).get_role(int(choice or 0)))

    async def rows(self, guild: discord.Guild, overview: Overview) -> list[str]:
        if role_id := overview.settings[PINGED_ROLE]:
            return [_("Role to ping: {role}", role=self.format(role_id))]
        return [_("Role to ping: none")]

    async def controls(self, guild: discord.Guild, settings: ServerSettings) -> list[Control]:
        role = guild.get_role(settings[PINGED_ROLE] or 0)
        return ["-# " + _("Whom to ping"), RoleMenu(self.menu_id.of(), _("Ping nobody"), role)]


def _role_changes(admin: discord.abc.User, role: discord.Role | None) -> Changes:
    if role is None:
        return PINGED_ROLE.to(None) | IS_ROLE_OPEN.to(False)
    if role.is_default():
        raise InputError(_("I will not ping everyone daily. Choose a role for those who want it."))
    return PINGED_ROLE.to(role.id) | IS_ROLE_OPEN.to(why_not_by(admin, role) is None)


class OpenRoleSetting(SettingSection[bool]):
    """It changes with the role to ping, so it shows only in the log."""

    setting = IS_ROLE_OPEN
    log_set = N_("{admin} let members join the role to ping")
    log_cleared = N_("{admin} stopped members joining the role to ping")


class PostingSetting(SwitchSetting):
    setting = POSTING
    turn_on, turn_off = N_("Resume posting"), N_("Stop posting")
    log_set = N_("{admin} turned the post on")
    log_cleared = N_("{admin} turned the post off")

    @hybrid(
        N_("Turn the daily post on or off"), "on|off", "off", "enabled:False", takes_a_choice=True
    )
    @describe(enabled=N_("Whether to post. The puzzle can be played either way"))
    async def post(self, ctx: Context, enabled: bool) -> None:
        await self.page.save(ctx, POSTING.to(enabled))

    async def controls(self, guild: discord.Guild, settings: ServerSettings) -> list[Control]:
        return await super().controls(guild, settings) if settings[POST_CHANNEL] else []


class PublishingSetting(SwitchSetting):
    setting = PUBLISHING
    turn_on, turn_off = N_("Publish each post"), N_("Stop publishing")
    log_set = N_("{admin} turned publishing on")
    log_cleared = N_("{admin} turned publishing off")

    @hybrid(
        N_("In an announcement channel, publish each post to the servers that follow it"),
        "on|off",
        "on",
        "enabled:True",
        takes_a_choice=True,
    )
    @describe(enabled=N_("Whether to publish, from the next post on"))
    async def publish(self, ctx: Context, enabled: bool) -> None:
        await self.page.save(ctx, PUBLISHING.to(enabled))

    async def controls(self, guild: discord.Guild, settings: ServerSettings) -> list[Control]:
        channel = guild.get_channel(settings[POST_CHANNEL] or 0)
        is_news = isinstance(channel, discord.TextChannel) and channel.is_news()
        return await super().controls(guild, settings) if is_news or settings[PUBLISHING] else []
