"""Sending a message as text where Discord refuses its picture."""

import logging
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import TypeVar

import discord

from bot.chat.permissions import Refusals
from bot.chat.reply import Reply

log = logging.getLogger(__name__)

T = TypeVar("T")

_REFUSED = (HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)


async def with_text_fallback(
    deliver: Callable[[Reply], Awaitable[T]], reply: Reply, refusals: Refusals, channel_id: int
) -> T:
    """Sends the reply, and sends it again without its pictures if Discord refuses them.

    Discord can do so whatever the permissions say, as when its filter objects.
    """
    if not reply.pictures:
        return await deliver(reply)
    if not refusals.was_refused("picture", channel_id):
        try:
            with refusals.noting("picture", channel_id):
                return await deliver(reply)
        except discord.HTTPException as error:
            if error.status not in _REFUSED:
                raise
            log.warning("Discord refused a message with a picture, so it goes as text: %s", error)
    return await deliver(reply.without_pictures())
