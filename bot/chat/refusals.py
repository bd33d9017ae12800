"""Requests that Discord refuses although the permissions allow them."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import TypeVar

import discord
from cachetools import TTLCache

from bot.chat.reply import Reply
from bot.runtime.clock import MINUTE

log = logging.getLogger(__name__)

T = TypeVar("T")

_REFUSED = (HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)


class Refusals:
    """Remembers for a minute what Discord has refused, so that the bot does not ask again.

    Discord bans an address that collects too many refusals.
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


async def with_text_fallback(
    deliver: Callable[[Reply], Awaitable[T]], reply: Reply, refusals: Refusals, channel_id: int
) -> T:
    """Sends the reply, and sends it again without its pictures if Discord refuses them."""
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
