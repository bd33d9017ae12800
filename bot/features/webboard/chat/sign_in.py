"""Asking Discord who is in an Activity. The page supplies a code and an instance, and no facts."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import discord

from bot.chat.client import WordLadderBot
from bot.chat.connection.oauth import GrantRefusedError, user_who_granted
from bot.chat.internals import fetch_activity_instance
from bot.chat.replies import REQUEST_FAILED
from bot.features.play.rules.requests import Visitor
from bot.features.webboard.chat.current_bot import CurrentBot
from bot.features.webboard.rules import AccessError, AccessFault, SignIn
from bot.locales.catalogues import language_for
from bot.runtime.rate import RateLimit

log = logging.getLogger(__name__)


class ActivitySignIn:
    """Anyone can call this, and Discord bans an address that collects refusals.

    So the instance is looked up first, as a 404 is not held against the bot, and only a real one
    may spend a few exchanges.
    """

    def __init__(self, current: CurrentBot) -> None:
        self._current = current
        self._attempts = RateLimit(most=30, seconds=3)
        self._refusals = RateLimit(most=100, seconds=60)
        self._refusals_by_instance = RateLimit(most=5, seconds=60)

    async def sign_in(self, code: str, instance_id: str) -> SignIn:
        bot = self._current.connected()
        if self._attempts.is_spent():
            raise AccessError(AccessFault.TOO_FAST)
        self._attempts.spend()
        try:
            return await self._ask_discord(bot, code, instance_id)
        except (discord.NotFound, discord.Forbidden, GrantRefusedError) as error:
            if isinstance(error, GrantRefusedError) and error.is_secret_wrong:
                log.warning("Discord rejected DISCORD_CLIENT_SECRET, so the Activity cannot start")
            raise AccessError(AccessFault.SIGN_IN_REFUSED) from None
        except (*REQUEST_FAILED, TimeoutError) as error:
            log.warning("Could not sign a player in to the Activity: %s", type(error).__name__)
            raise AccessError(AccessFault.DISCORD_UNAVAILABLE) from None

    async def _ask_discord(self, bot: WordLadderBot, code: str, instance_id: str) -> SignIn:
        instance = await fetch_activity_instance(bot, instance_id)
        with self._exchanging(instance_id):
            user, access_token = await user_who_granted(bot.application_id, bot.settings, code)
        if user["id"] not in instance["users"]:
            # The player may have joined after the first look.
            instance = await fetch_activity_instance(bot, instance_id)
        if user["id"] not in instance["users"]:
            raise GrantRefusedError
        return SignIn(await _visitor(bot, user, instance["location"]), access_token)

    @contextmanager
    def _exchanging(self, instance_id: str) -> Iterator[None]:
        """Counts an exchange as failed until it has succeeded, since many can be under way."""
        if self._refusals.is_spent() or self._refusals_by_instance.is_spent(instance_id):
            raise AccessError(AccessFault.TOO_FAST)
        self._refusals.spend()
        self._refusals_by_instance.spend(instance_id)
        yield
        self._refusals.refund()
        self._refusals_by_instance.refund(instance_id)


async def _visitor(bot: WordLadderBot, user: dict[str, Any], location: dict[str, Any]) -> Visitor:
    user_id, name = int(user["id"]), user.get("global_name") or user["username"]
    server_id = int(location.get("guild_id") or 0) or None
    if guild := await bot.lookups.joined_server(server_id):
        name = (await guild.fetch_member(user_id)).display_name
    channel_id, language = int(location["channel_id"]), language_for(user.get("locale", ""))
    return Visitor(user_id, name, server_id, channel_id, guild is not None, language)
