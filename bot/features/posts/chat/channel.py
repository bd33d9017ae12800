"""Getting the post into its channel, and telling admins what stands in its way."""

from functools import partial

import discord

from bot.chat.poster import Poster
from bot.chat.reply import Reply
from bot.features.posts.chat.card import card_message, is_card_of
from bot.features.posts.service.posts import Post, PostService
from bot.features.servers.rules.settings import ServerSettings
from bot.locales import _, all_of
from bot.runtime.delivery import Problem, RefusedError
from bot.runtime.jobs import Job


async def deliver(poster: Poster, post: Post, job: Job) -> int:
    daily = post.card.daily
    channel = _writable_channel(poster.guild(daily.server_id), post.channel_id)
    if job.is_retry and channel.permissions_for(channel.guild.me).read_message_history:
        since = max(job.first_tried_at, daily.day.starts_at)
        if earlier := await poster.find(channel, since, partial(is_card_of, daily)):
            return earlier
    key = f"daily:{channel.id}:{daily.day.number}:{job.first_tried_at}"
    return await poster.send(channel, _message(post, channel), key)


async def revise(poster: Poster, post: Post, message_id: int) -> None:
    channel = _writable_channel(poster.guild(post.card.daily.server_id), post.channel_id)
    await poster.edit(channel, message_id, _message(post, channel))


async def post_notes(
    posts: PostService, guild: discord.Guild, settings: ServerSettings
) -> list[str]:
    """Lists what would stop a post now, or else what stopped the last one, and then any advice."""
    if settings.channel_id is None:
        return []
    notes = []
    try:
        if settings.posting:
            _writable_channel(guild, settings.channel_id)
    except RefusedError as refusal:
        notes.append(f"⚠️ {_explain(refusal.problem, settings.channel_id)}")
    else:
        if problem := await posts.last_problem(guild.id):
            notes.append(f"⚠️ {_('The last post failed.')} {_explain(problem, settings.channel_id)}")
    if isinstance(channel := guild.get_channel(settings.channel_id), discord.TextChannel):
        notes += _advice(channel, settings.role_id)
    return notes


def _writable_channel(guild: discord.Guild, channel_id: int) -> discord.TextChannel:
    """Returns the channel if the bot may post there. Refused requests count towards a ban."""
    channel = guild.get_channel(channel_id)
    if not isinstance(channel, discord.TextChannel):
        raise RefusedError(Problem.CHANNEL_DELETED)
    granted = channel.permissions_for(guild.me)
    if not granted.view_channel:
        raise RefusedError(Problem.CANNOT_VIEW)
    if not granted.send_messages:
        raise RefusedError(Problem.CANNOT_SEND)
    return channel


def _message(post: Post, channel: discord.TextChannel) -> Reply:
    role = channel.guild.get_role(post.role_id) if post.role_id else None
    return card_message(post.card, role.id if role else None)


def _explain(problem: Problem, channel_id: int) -> str:
    channel = f"<#{channel_id}>"
    match problem:
        case Problem.NOT_IN_SERVER:
            return _("I am no longer in the server.")
        case Problem.CHANNEL_DELETED:
            return _("The channel has been deleted. Choose another with `/setup`.")
        case Problem.CANNOT_VIEW:
            return _(
                "I need View Channel and Send Messages in {channel}. "
                "Allow that, then run `/setup` again.",
                channel=channel,
            )
        case Problem.CANNOT_SEND:
            return _(
                "I need Send Messages in {channel}. Allow that, then run `/setup` again.",
                channel=channel,
            )
        case Problem.FORBIDDEN | Problem.NOT_FOUND:
            return _("Discord refused my post in {channel}.", channel=channel)
        case Problem.NOT_TAKEN:
            return _("Discord did not take it. I will try again.")


def _advice(channel: discord.TextChannel, role_id: int | None) -> list[str]:
    """Lists the problems that an admin should know of, but that would not stop the post."""
    granted, notes = channel.permissions_for(channel.guild.me), []
    if role_id:
        role = channel.guild.get_role(role_id)
        if role is None:
            notes.append(_("The role to ping has been deleted."))
        elif not (role.mentionable or granted.mention_everyone):
            notes.append(
                _("I cannot ping {role}: allow anyone to mention that role.", role=role.mention)
            )
    useful = {
        _("Attach Files (for pictures)"): granted.attach_files,
        _("Read Message History (to reply to a command)"): granted.read_message_history,
        _("Manage Messages (to delete guesses typed in the open)"): granted.manage_messages,
    }
    if missing := [label for label, is_granted in useful.items() if not is_granted]:
        notes.append(
            _(
                "Optional, and missing in {channel}: {permissions}.",
                channel=channel.mention,
                permissions=all_of(missing),
            )
        )
    return notes
