"""The permissions that the bot asks for, and those that it lacks in a channel."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import discord

from bot.chat.internals import application_id_in
from bot.locales import N_, _, all_of
from bot.runtime.delivery import Problem

INVITED_WITH = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    read_message_history=True,
    add_reactions=True,
)
_SCOPES = ("bot", "applications.commands")
_NAMES = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "create_public_threads": N_("Create Public Threads"),
    "read_message_history": N_("Read Message History"),
    "attach_files": N_("Attach Files"),
    "add_reactions": N_("Add Reactions"),
    "manage_messages": N_("Manage Messages"),
    "manage_threads": N_("Manage Threads"),
    "manage_roles": N_("Manage Roles"),
}
# The permissions that would mend each problem.
NEEDED_FOR = {
    Problem.CANNOT_VIEW: ["view_channel", "send_messages"],
    Problem.CANNOT_SEND: ["send_messages"],
    Problem.CANNOT_SEND_IN_THREADS: ["send_messages_in_threads"],
    Problem.CANNOT_START_THREAD: ["create_public_threads", "read_message_history"],
    Problem.THREAD_LOCKED: ["manage_threads"],
}


class Missing(NamedTuple):
    """Permissions that a feature lacks, by discord.py's names."""

    names: Sequence[str]
    is_optional: bool = False


def install_link(application_id: int | None) -> str:
    """Adds the bot to a server, whatever the portal's Default Install Settings say."""
    link = discord.utils.oauth_url(str(application_id), permissions=INVITED_WITH, scopes=_SCOPES)
    return f"{link}&integration_type=0"


def named(permissions: Iterable[str]) -> str:
    return all_of([_(_NAMES[each]) for each in permissions])


def offer_to_grant(guild: discord.Guild, permissions: Iterable[str]) -> str:
    """Returns a sentence with a link that adds the permissions, or "" if no link would help.

    The link sets those of the bot's own role, so it cannot undo a channel's settings.
    """
    held = guild.me.guild_permissions
    if not (missing := {each: True for each in permissions if not getattr(held, each)}):
        return ""
    wanted = INVITED_WITH | discord.Permissions(**missing)
    for role in guild.me.roles:
        if role.managed:
            wanted |= role.permissions
    url = discord.utils.oauth_url(
        str(application_id_in(guild)),
        permissions=wanted,
        guild=guild,
        scopes=_SCOPES,
        disable_guild_select=True,
    )
    return _(
        "An admin can give me {permissions} with [this link](<{url}>).",
        permissions=named(missing),
        url=f"{url}&integration_type=0",
    )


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
