"""Pinging a role about the post, and the card's button that joins or leaves that role."""

import logging

import discord
from discord.ext import commands

from bot.chat.channels import Place, sent_already, writable
from bot.chat.client import WordLadderBot, now
from bot.chat.origin import server_of
from bot.chat.poster import NONCE_LASTS, Poster
from bot.chat.replies import send_privately_when_ready
from bot.chat.reply import Button, Reply
from bot.chat.roles import explain_and_offer, why_not_offer, why_not_take
from bot.custom_ids import CustomId
from bot.errors import InputError
from bot.features.play.chat.wording import puzzle_line
from bot.features.play.rules.game import Daily
from bot.features.play.wording import daily_name
from bot.features.posts.rules import IS_ROLE_OPEN, PINGED_ROLE, Card
from bot.features.posts.store import PostedMessage
from bot.features.servers.service.settings import SettingsService
from bot.locales import _
from bot.runtime.jobs import Job

log = logging.getLogger(__name__)

TOGGLE_PING = CustomId("daily:ping", server=int)


def channel_for_pings(place: Place) -> discord.TextChannel | None:
    """Returns the text channel to ping in. A mention in a thread would add the whole role to it."""
    channel = place.parent if isinstance(place, discord.Thread) else place
    return channel if isinstance(channel, discord.TextChannel) else None


async def ping(poster: Poster, post: PostedMessage, daily: Daily, role_id: int, job: Job) -> None:
    """The ping is a plain message of its own, since a notification shows no text from panels."""
    place = await writable(poster, post.server_id, post.channel_id)
    channel, role = channel_for_pings(place), place.guild.get_role(role_id)
    if channel is None or role is None:
        return
    await writable(poster, post.server_id, channel.id)

    def is_ping(message: discord.Message) -> bool:
        return message.id > post.message_id and message.content.startswith("<@&")

    if await sent_already(poster, channel, job, job.first_tried_at, is_ping):
        return
    if _cannot_tell_if_sent(channel, post, job):
        log.warning("The ping in server %d may not have been sent", post.server_id)
        return
    # Those who read a thread's channel may not be allowed into the thread.
    news = puzzle_line(daily.puzzle) if channel is place else place.mention
    text = f"{role.mention} **{daily_name(post.number)}** · {news}"
    await poster.send(channel, Reply(text, ping_role_id=role.id), f"ping:{post.message_id}")


def _cannot_tell_if_sent(channel: discord.TextChannel, post: PostedMessage, job: Job) -> bool:
    """Whether an interrupted attempt may have sent the ping, where the bot cannot read history."""
    if channel.permissions_for(channel.guild.me).read_message_history:
        return False
    is_nonce_forgotten = job.was_interrupted and now() > job.first_tried_at + NONCE_LASTS
    return is_nonce_forgotten and (channel.last_message_id or 0) > post.message_id


def ping_buttons(guild: discord.Guild, card: Card) -> list[Button]:
    if card.open_role_id is None or why_not_offer(guild.get_role(card.open_role_id)):
        return []
    place = guild.get_channel_or_thread(card.channel_id or 0)
    if isinstance(place, Place) and channel_for_pings(place) is None:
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
        """Joins or leaves the role that is set now, which may not be the one on an old card."""
        guild, member = server_of(interaction), interaction.user
        assert isinstance(member, discord.Member)
        settings = await self._settings.of(guild.id)
        role_id = settings[PINGED_ROLE]
        if not (role_id and settings[IS_ROLE_OPEN]):
            raise InputError(_("This server no longer has a role to join."))
        role, has_it = guild.get_role(role_id), member.get_role(role_id)
        if fault := why_not_take(role) if has_it else why_not_offer(role):
            why = explain_and_offer(fault, role_id, guild)
            raise InputError(_("I cannot do that, so please tell an admin. {why}", why=why))
        assert role
        if has_it:
            await member.remove_roles(role, reason=_("Turned off the daily ping"))
            return Reply(_("You have left {role}. Press again to rejoin.", role=role.mention))
        await member.add_roles(role, reason=_("Turned on the daily ping"))
        return Reply(
            _("You have {role}, so each post pings you. Press again to leave.", role=role.mention)
        )
