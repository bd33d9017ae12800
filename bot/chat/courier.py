"""Getting the daily post into its channel."""

from hashlib import sha256

import discord

from bot.chat.messages.daily import card
from bot.chat.permissions import NEEDED_TO_POST, USEFUL, can_ping, lacking
from bot.chat.replies import as_message
from bot.core.phrases import listed
from bot.core.settings import ServerSettings
from bot.services.posts import Post, PostRefusedError

NONCE_LENGTH = 25


class Courier:
    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def deliver(self, post: Post) -> int:
        daily = post.daily
        channel = self._open_channel(daily.server_id, post.channel_id)
        role = channel.guild.get_role(post.role_id) if post.role_id else None
        # For a few minutes, Discord drops a second message with the same nonce.
        nonce = sha256(f"{channel.id}:{daily.day.date}".encode()).hexdigest()[:NONCE_LENGTH]
        try:
            message = await channel.send(
                **as_message(card(daily, role.id if role else None)), nonce=nonce
            )
        except (discord.Forbidden, discord.NotFound) as error:
            raise PostRefusedError(f"Discord refused my post in {channel.mention}.") from error
        return message.id

    def obstacle(self, settings: ServerSettings) -> str | None:
        """What would stop a post right now."""
        try:
            if settings.channel_id and settings.posting:
                self._open_channel(settings.server_id, settings.channel_id)
        except (PostRefusedError, ConnectionError) as error:
            return str(error)
        return None

    def advice(self, settings: ServerSettings) -> list[str]:
        """What would not stop a post, but an admin should know."""
        channel = self._client.get_channel(settings.channel_id or 0)
        if not isinstance(channel, discord.TextChannel):
            return []
        notes = []
        if settings.role_id:
            role = channel.guild.get_role(settings.role_id)
            if role is None:
                notes.append("The role to ping has been deleted.")
            elif not can_ping(role, channel):
                notes.append(f"I cannot ping {role.mention}: allow anyone to mention that role.")
        if missing := lacking(channel, USEFUL):
            notes.append(f"Optional, and missing in {channel.mention}: {listed(missing, 'and')}.")
        return notes

    def _open_channel(self, server_id: int, channel_id: int) -> discord.TextChannel:
        """Checked before sending, because Discord counts refused requests towards a ban."""
        guild = self._client.get_guild(server_id)
        if guild is None or guild.unavailable:
            # Either may be Discord's passing trouble, and asking again costs no request.
            raise ConnectionError("The server is unavailable, or I am no longer in it.")
        channel = guild.get_channel(channel_id)
        if not isinstance(channel, discord.TextChannel):
            raise PostRefusedError("The channel has been deleted. Choose another with `/setup`.")
        if missing := lacking(channel, NEEDED_TO_POST):
            raise PostRefusedError(
                f"I need {listed(missing, 'and')} in {channel.mention}. "
                "Allow that, then run `/setup` again."
            )
        return channel
