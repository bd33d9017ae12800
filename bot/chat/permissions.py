"""What the bot asks for, what it lacks in a channel, and what Discord has refused it."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

import discord
from cachetools import TTLCache

from bot.runtime.clock import MINUTE

INVITED_WITH = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    read_message_history=True,
    add_reactions=True,
)


def install_link(application_id: int | None) -> str:
    """Adds the bot to a server, whatever the portal's Default Install Settings say."""
    scopes = ("bot", "applications.commands")
    link = discord.utils.oauth_url(str(application_id), permissions=INVITED_WITH, scopes=scopes)
    return f"{link}&integration_type=0"


def bot_may_send(channel: discord.abc.GuildChannel | discord.Thread) -> bool:
    if is_thread_without_bot(channel):
        return False
    return permits_sending(channel.permissions_for(channel.guild.me), channel)


def is_thread_without_bot(channel: object) -> bool:
    """Whether it is a private thread that the bot cannot see, which permissions do not show.

    Slash commands arrive from any thread, but the gateway lists only those that the bot can see.
    """
    if isinstance(channel, discord.Thread) and channel.is_private():
        return channel.guild.get_thread(channel.id) is None
    return False


def permits_sending(permissions: discord.Permissions, channel: object) -> bool:
    if not isinstance(channel, discord.Thread):
        return permissions.send_messages
    is_locked_out = channel.locked and not permissions.manage_threads
    return permissions.send_messages_in_threads and not is_locked_out


class Refusals:
    """Remembers for a minute what Discord has refused, so that the bot does not ask again.

    Discord can refuse where the permissions say yes, and bans an address that collects refusals.
    """

    def __init__(self) -> None:
        self._recent: TTLCache[tuple[str, int], bool] = TTLCache(10_000, MINUTE)

    def was_refused(self, action: str, channel_id: int) -> bool:
        return (action, channel_id) in self._recent

    @contextmanager
    def noting(self, action: str, channel_id: int) -> Iterator[None]:
        try:
            yield
        except discord.HTTPException as error:
            if error.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
                self._recent[action, channel_id] = True
            raise
