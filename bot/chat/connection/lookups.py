"""Finding a server or a channel: in the cache, or by a request if another process has it."""

import discord

from bot.chat.permissions import bot_may_send, permits_sending
from bot.shards import Shards

_UNKNOWN = (discord.NotFound, discord.Forbidden)


class Lookups:
    def __init__(self, client: discord.Client, shards: Shards) -> None:
        self._client = client
        self._shards = shards

    async def joined_server(self, server_id: int | None) -> discord.Guild | None:
        """Returns the server if the bot is in it."""
        if server_id is None or self._shards.serves(server_id):
            return self._client.get_guild(server_id or 0)
        try:
            return await self._client.fetch_guild(server_id, with_counts=False)
        except _UNKNOWN:
            return None

    async def may_both_send(self, server_id: int, channel_id: int, user_id: int) -> bool:
        """Whether the bot and a member may each post in the channel. It may raise HTTPException."""
        if (guild := await self.joined_server(server_id)) is None:
            return False
        if self._shards.serves(server_id):
            channel = guild.get_channel_or_thread(channel_id)
            if channel is None or not bot_may_send(channel):
                return False
            return permits_sending(
                channel.permissions_for(await guild.fetch_member(user_id)), channel
            )
        channel = parent = await guild.fetch_channel(channel_id)
        if isinstance(channel, discord.Thread):  # A thread has its parent's permissions.
            parent = await guild.fetch_channel(channel.parent_id)
        assert self._client.user
        members = [await guild.fetch_member(each) for each in (self._client.user.id, user_id)]
        granted = [parent.permissions_for(member) for member in members]
        return all(each.view_channel and permits_sending(each, channel) for each in granted)
