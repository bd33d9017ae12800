"""What the bot asks for, and what it lacks in a channel."""

import discord

from bot.core.phrases import listed
from bot.core.settings import ServerSettings

INVITED_WITH = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    read_message_history=True,
)

# By the names that Discord shows to admins.
NEEDED_TO_POST = {"view_channel": "View Channel", "send_messages": "Send Messages"}
USEFUL = {
    "attach_files": "Attach Files (for pictures)",
    "read_message_history": "Read Message History (to reply to a command)",
    "manage_messages": "Manage Messages (to delete guesses typed in the open)",
}


def lacking(channel: discord.abc.GuildChannel, wanted: dict[str, str]) -> list[str]:
    granted = channel.permissions_for(channel.guild.me)
    return [label for permission, label in wanted.items() if not getattr(granted, permission)]


def can_ping(role: discord.Role, channel: discord.abc.GuildChannel) -> bool:
    return role.mentionable or channel.permissions_for(channel.guild.me).mention_everyone


def bot_may_send(channel: discord.abc.GuildChannel | discord.Thread) -> bool:
    return permits_sending(channel.permissions_for(channel.guild.me), channel)


def permits_sending(permissions: discord.Permissions, channel: object) -> bool:
    is_thread = isinstance(channel, discord.Thread)
    return permissions.send_messages_in_threads if is_thread else permissions.send_messages


def advice(guild: discord.Guild, settings: ServerSettings) -> list[str]:
    """What would not stop the daily post, but an admin should know."""
    channel = guild.get_channel(settings.channel_id or 0)
    if not isinstance(channel, discord.TextChannel):
        return []
    notes = []
    if settings.role_id:
        role = guild.get_role(settings.role_id)
        if role is None:
            notes.append("The role to ping has been deleted.")
        elif not can_ping(role, channel):
            notes.append(f"I cannot ping {role.mention}: allow anyone to mention that role.")
    if missing := lacking(channel, USEFUL):
        notes.append(f"Optional, and missing in {channel.mention}: {listed(missing, 'and')}.")
    return notes
