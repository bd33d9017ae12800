"""Posting a Share, and the day's one message."""

from contextlib import suppress

import discord
from discord.ext import commands

from bot.chat.channels import editable, sent_already
from bot.chat.client import WordLadderBot
from bot.chat.reply import Reply
from bot.features.play.chat.presenter import BoardPresenter
from bot.features.play.service.boards import Board
from bot.features.shares.chat.digest import digest_message, digest_title
from bot.features.shares.chat.places import Chat, places
from bot.features.shares.rules import Destination, Digest, MessageAddress, Share
from bot.features.shares.service import ShareService
from bot.features.shares.store import SEND_SHARE, SHOW_DIGEST
from bot.runtime.delivery import RefusedError
from bot.runtime.jobs import Job


class SharesCog(commands.Cog):
    def __init__(self, bot: WordLadderBot, shares: ShareService, presenter: BoardPresenter) -> None:
        self._poster = bot.poster
        self._presenter = presenter
        bot.jobs.handle(SEND_SHARE, lambda job: shares.send(self._send, job))
        bot.jobs.handle(SHOW_DIGEST, lambda job: shares.show_digest(self._show, job))

    async def _send(
        self, board: Board, share: Share, destination: Destination, job: Job
    ) -> MessageAddress | None:
        reply = await self._presenter.result(board, share.name)
        async for place in places(self._poster, destination, share.channel_id):
            if posted := await self._post(place, reply, reply.text, job):
                return posted
        return None

    async def _show(self, digest: Digest, job: Job) -> MessageAddress | None:
        """Only a new Share moves the message, or replaces one that has been deleted."""
        reply, server_id, sent = digest_message(digest), job.key.server_id, digest.sent
        if not digest.has_news:
            return sent if sent and await self._edit(server_id, sent, reply) else None
        pressed_in = next(filter(None, (share.channel_id for share in digest.shares)), None)
        async for place in places(self._poster, digest.destination, pressed_in):
            if sent and sent.channel_id == place.id and await self._edit(server_id, sent, reply):
                return sent
            if posted := await self._post(place, reply, digest_title(digest), job):
                if sent and sent != posted:  # No ban or erasure would reach the old copy.
                    with suppress(RefusedError):
                        await self._poster.delete(*sent)
                return posted
        return None

    async def _edit(self, server_id: int, sent: MessageAddress, reply: Reply) -> bool:
        with suppress(RefusedError):
            place = await editable(self._poster, server_id, sent.channel_id)
            assert isinstance(place, Chat)
            await self._poster.edit(place, sent.message_id, reply)
            return True
        return False

    async def _post(
        self, place: Chat, reply: Reply, opening: str, job: Job
    ) -> MessageAddress | None:
        """Sends it once. What an earlier attempt sent is known by its `opening`, and is updated."""

        def is_wanted(message: discord.Message) -> bool:
            return message.content.startswith(opening)

        poster, since = self._poster, job.first_tried_at
        with suppress(RefusedError):
            key = f"{job.key}:{place.id}:{since}"
            message_id = await sent_already(poster, place, job, since, is_wanted)
            message_id = message_id or await poster.send(place, reply, key)
            if job.is_retry:
                await poster.edit(place, message_id, reply)
            return MessageAddress(place.id, message_id)
        return None
