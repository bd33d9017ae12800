"""The card's button that joins or leaves the role to ping."""

import discord
from discord.ext import commands

from bot.chat.client import WordLadderBot
from bot.chat.custom_ids import CustomId
from bot.chat.origin import guild_of
from bot.chat.replies import send_privately_when_ready
from bot.chat.reply import Button, Reply
from bot.chat.roles import explain_role, why_not_offer, why_not_take
from bot.errors import InputError
from bot.features.servers.service.settings import SettingsService
from bot.locales import _

TOGGLE_PING = CustomId("daily:ping", server=int)


def ping_buttons(guild: discord.Guild, open_role_id: int | None) -> list[Button]:
    if open_role_id is None or why_not_offer(guild.get_role(open_role_id)):
        return []
    return [Button(_("Ping me"), TOGGLE_PING.of(guild.id))]


class PingCog(commands.Cog):
    def __init__(self, bot: WordLadderBot, settings: SettingsService) -> None:
        self._settings = settings
        bot.router.add(TOGGLE_PING, self._press)

    async def _press(self, interaction: discord.Interaction, server: int) -> None:
        if interaction.guild_id != server:  # The post may have been published.
            raise InputError(_("That role belongs to another server."))
        await send_privately_when_ready(interaction, self._toggle(interaction))

    async def _toggle(self, interaction: discord.Interaction) -> Reply:
        """It follows today's settings, so an old card cannot give a role that was dropped."""
        guild, member = guild_of(interaction), interaction.user
        assert isinstance(member, discord.Member)
        settings = (await self._settings.overview(guild.id)).settings
        if not (settings.role_id and settings.is_role_open):
            raise InputError(_("This server no longer has a role to join."))
        role, has_it = guild.get_role(settings.role_id), member.get_role(settings.role_id)
        if fault := why_not_take(role) if has_it else why_not_offer(role):
            why = explain_role(fault, settings.role_id)
            raise InputError(_("I cannot do that, so please tell an admin. {why}", why=why))
        assert role
        if has_it:
            await member.remove_roles(role, reason=_("Left the daily's ping"))
            return Reply(_("You have left {role}. Press again to rejoin.", role=role.mention))
        await member.add_roles(role, reason=_("Joined the daily's ping"))
        return Reply(
            _("You have {role}, so each post pings you. Press again to leave.", role=role.mention)
        )
