"""Getting the post into its channel, thread or forum."""

from functools import partial

import discord

from bot.chat.channels import Place, editable, sent_already, writable
from bot.chat.layout import as_message
from bot.chat.poster import CLOCK_SKEW, Poster
from bot.chat.reply import Reply
from bot.features.posts.chat.card import card_message, is_card_of, thread_name
from bot.features.posts.service.posts import Post
from bot.features.posts.store import PostedMessage
from bot.locales import in_public
from bot.runtime.delivery import Problem, RefusedError
from bot.runtime.jobs import Job

ALREADY_PUBLISHED = 40033


async def send_post(poster: Poster, post: Post, job: Job) -> int:
    daily = post.card.daily
    place = await writable(poster, daily.server_id, post.channel_id)
    since = max(job.first_tried_at, daily.day.starts_at)
    if isinstance(place, discord.ForumChannel):
        earlier = await _find_in_forum(poster, place, post, since) if job.is_retry else None
        return earlier or await _post_in_forum(poster, place, post)
    if earlier := await sent_already(poster, place, job, since, partial(is_card_of, daily)):
        return earlier
    key = f"daily:{place.id}:{daily.day.number}:{job.first_tried_at}"
    return await poster.send(place, _message(post, place), key)


async def edit_post(poster: Poster, post: Post, message_id: int) -> None:
    server_id = post.card.daily.server_id
    is_forum = isinstance(
        poster.guild(server_id).get_channel(post.channel_id), discord.ForumChannel
    )
    # A forum's post is a thread, which has the ID of its first message.
    place = await editable(poster, server_id, message_id if is_forum else post.channel_id)
    assert not isinstance(place, discord.ForumChannel)
    await poster.edit(place, message_id, _message(post, place))


async def publish(poster: Poster, message: PostedMessage) -> None:
    place = await writable(poster, message.server_id, message.channel_id)
    if not (isinstance(place, discord.TextChannel) and place.is_news()):
        return
    try:
        async with poster.request():
            await place.get_partial_message(message.message_id).publish()
    except discord.HTTPException as error:
        if error.code != ALREADY_PUBLISHED:
            raise


def tags_for(forum: discord.ForumChannel) -> list[discord.ForumTag]:
    """The tag that a post needs, if any. A moderated one is the last choice."""
    if not forum.flags.require_tag:
        return []
    may_moderate = forum.permissions_for(forum.guild.me).manage_threads
    if tags := [tag for tag in forum.available_tags if may_moderate or not tag.moderated]:
        return [min(tags, key=lambda tag: tag.moderated)]
    raise RefusedError(Problem.NO_TAG)


async def _post_in_forum(poster: Poster, forum: discord.ForumChannel, post: Post) -> int:
    if not forum.permissions_for(forum.guild.me).send_messages_in_threads:
        raise RefusedError(Problem.CANNOT_SEND_IN_THREADS)
    tags = tags_for(forum)
    async with poster.request():
        created = await forum.create_thread(
            name=thread_name(post.card.daily),
            applied_tags=tags,
            auto_archive_duration=4320,
            **as_message(_message(post, forum)),
        )
    return created.thread.id


async def _find_in_forum(
    poster: Poster, forum: discord.ForumChannel, post: Post, since: int
) -> int | None:
    """Looks for the post that an earlier attempt made, since a forum takes no nonce."""
    async with poster.request():
        threads = await forum.guild.active_threads()
    wanted = (forum.id, forum.guild.me.id, thread_name(post.card.daily))
    for thread in threads:
        is_recent = discord.utils.snowflake_time(thread.id).timestamp() >= since - CLOCK_SKEW
        if is_recent and (thread.parent_id, thread.owner_id, thread.name) == wanted:
            return thread.id
    return None


def _message(post: Post, place: Place) -> Reply:
    with in_public():  # An admin's `setup` edits the post too.
        return card_message(post.card, place.guild, is_kept_current=True)
