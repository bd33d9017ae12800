"""Telling admins what stands in the way of the post."""

from contextlib import suppress

import discord

from bot.chat.channels import Place, writable
from bot.chat.client import WordLadderBot
from bot.chat.permissions import NEEDED_FOR, Missing, bot_may_send
from bot.chat.poster import MAY_PASS
from bot.chat.roles import explain_role, missing_for, why_not_offer
from bot.features.posts.chat.channel import tags_for
from bot.features.posts.chat.ping import channel_for_pings
from bot.features.posts.rules import IS_ROLE_OPEN, PINGED_ROLE, POST_CHANNEL, POSTING, PUBLISHING
from bot.features.posts.service.posts import PostService
from bot.features.servers.chat.page import Note
from bot.features.servers.rules.settings import ServerSettings
from bot.locales import _, all_of
from bot.runtime.delivery import Problem, RefusedError


async def post_notes(
    posts: PostService, bot: WordLadderBot, guild: discord.Guild, settings: ServerSettings
) -> list[Note]:
    """Lists what would stop a post now, or else what stopped the last one, and then any advice."""
    if (channel_id := settings[POST_CHANNEL]) is None:
        return []
    notes: list[Note] = []
    try:
        with suppress(*MAY_PASS):
            if settings[POSTING]:
                chosen = await writable(bot.poster, guild.id, channel_id)
                if isinstance(chosen, discord.ForumChannel):
                    tags_for(chosen)
    except RefusedError as refusal:
        notes.append(f"⚠️ {_explain(refusal.problem, channel_id)}")
        notes.append(Missing(NEEDED_FOR.get(refusal.problem, [])))
    else:
        if problem := await posts.last_problem(guild.id):
            notes.append(f"⚠️ {_('The last post failed.')} {_explain(problem, channel_id)}")
    if isinstance(place := guild.get_channel_or_thread(channel_id), Place):
        notes += _role_advice(place, settings) + _channel_advice(place, settings)
    return notes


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
        case Problem.CANNOT_SEND_IN_THREADS:
            return _(
                "I need Send Messages in Threads in {channel}. "
                "Allow that, then run `/setup` again.",
                channel=channel,
            )
        case Problem.THREAD_LOCKED:
            return _("{channel} is locked. Unlock it, then run `/setup` again.", channel=channel)
        case Problem.NO_TAG:
            return _(
                "{channel} requires a tag, and has none that I may use. "
                "Add one that is not only for moderators, then run `/setup` again.",
                channel=channel,
            )
        case Problem.NOT_TAKEN:
            return _("Discord did not accept the post. I will try again.")
    return _("Discord refused my post in {channel}.", channel=channel)


def _role_advice(place: Place, settings: ServerSettings) -> list[Note]:
    if (role_id := settings[PINGED_ROLE]) is None:
        return []
    if (role := place.guild.get_role(role_id)) is None:
        return [_("The role to ping has been deleted.")]
    if (channel := channel_for_pings(place)) is None:
        return [
            _(
                "⚠️ I do not ping {role} in a forum, since that adds all its members to each post. "
                "For pings, post in a text channel.",
                role=role.mention,
            )
        ]
    notes: list[Note] = []
    if channel is not place and not bot_may_send(channel):
        notes.append(
            _(
                "⚠️ To ping {role} about a thread, I need Send Messages in {channel}.",
                role=role.mention,
                channel=channel.mention,
            )
        )
    if not (role.mentionable or channel.permissions_for(place.guild.me).mention_everyone):
        notes.append(
            _(
                "I cannot ping {role}. In that role's settings, allow anyone to mention it.",
                role=role.mention,
            )
        )
    no_button = _("The post has no button to join the role.")
    if fault := why_not_offer(role):
        notes += [f"{no_button} {explain_role(fault, role.id)}", missing_for(fault)]
    elif not settings[IS_ROLE_OPEN]:
        advice = _("To add the button, someone who can give that role must choose it again.")
        notes.append(f"{no_button} {advice}")
    else:
        notes.append(_("Anyone can join that role, with **Ping me** on the post."))
    return notes


def _channel_advice(place: Place, settings: ServerSettings) -> list[Note]:
    """Lists the problems that an admin should know of, but that would not stop the post."""
    granted = place.permissions_for(place.guild.me)
    notes: list[Note] = []
    is_news = isinstance(place, discord.TextChannel) and place.is_news()
    if settings[PUBLISHING] and not is_news:
        notes.append(_("⚠️ I can publish only in an announcement channel."))
    elif is_news and not settings[PUBLISHING]:
        notes.append(
            _("`/settings publish` sends each post to the servers that follow this channel.")
        )
    useful = {
        "attach_files": _("Attach Files (for pictures)"),
        "read_message_history": _("Read Message History (to reply to a command)"),
        "manage_messages": _("Manage Messages (to delete guesses that others can see)"),
    }
    if missing := [name for name in useful if not getattr(granted, name)]:
        notes.append(
            _(
                "Optional permissions that I do not have in {channel}: {permissions}.",
                channel=place.mention,
                permissions=all_of([useful[name] for name in missing]),
            )
        )
        notes.append(Missing(missing, is_optional=True))
    return notes
