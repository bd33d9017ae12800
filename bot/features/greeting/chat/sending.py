"""Noticing a new server, and the job that greets it."""

import logging

import discord
from discord.ext import commands

from bot.chat.channels import writable
from bot.chat.client import WordLadderBot, now
from bot.chat.permissions import bot_may_send
from bot.chat.poster import NONCE_LASTS
from bot.db.errors import StorageError
from bot.engine.words import ENGLISH
from bot.features.greeting.chat.message import greeting, is_greeting
from bot.features.greeting.rules import Channel, likeliest
from bot.features.greeting.service import GreetingService
from bot.features.greeting.store import GREET
from bot.features.servers.rules.settings import LANGUAGE
from bot.features.servers.service.settings import SettingsService
from bot.locales import set_language
from bot.locales.catalogues import language_for
from bot.runtime.clock import WrongClockError
from bot.runtime.delivery import RefusedError
from bot.runtime.jobs import Job

log = logging.getLogger(__name__)


class GreetingCog(commands.Cog):
    def __init__(
        self, bot: WordLadderBot, service: GreetingService, settings: SettingsService
    ) -> None:
        self._bot = bot
        self._service = service
        self._settings = settings
        self._unmet: set[int] = set()
        bot.jobs.handle(GREET, self._greet)
        bot.scheduler.every_minute("greetings", self._try_again)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """A server may have added the bot while it was off."""
        for guild in self._bot.guilds:
            await self._meet(guild)

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def _meet(self, guild: discord.Guild) -> None:
        language = language_for(guild.preferred_locale.value) or ENGLISH
        try:
            await self._service.meet(guild.id, _joined_at(guild), language)
        except (StorageError, WrongClockError):
            self._unmet.add(guild.id)

    async def _try_again(self) -> None:
        server_ids, self._unmet = self._unmet, set()
        for guild in filter(None, map(self._bot.get_guild, server_ids)):
            await self._meet(guild)

    async def _greet(self, job: Job) -> None:
        server_id, poster = job.key.server_id, self._bot.poster
        # The cache of languages may not have heard of a server this new.
        await set_language(None, (await self._settings.of(server_id))[LANGUAGE])
        try:
            if channel := await self._channel_to_greet(poster.guild(server_id), job):
                await self._service.note_try(job, channel.id)
                await poster.send(channel, greeting(server_id), f"greeting:{server_id}")
        except RefusedError as refusal:
            log.warning("No greeting in server %d: %s", server_id, refusal.problem)

    async def _channel_to_greet(self, guild: discord.Guild, job: Job) -> discord.TextChannel | None:
        """Returns None if there is nowhere to post, or if the greeting may be there already."""
        tried = await self._service.channel_tried(job)
        if (channel_id := tried or likeliest(_public_channels(guild))) is None:
            log.info("No greeting in server %d: it has no channel for one", guild.id)
            return None
        channel = await writable(self._bot.poster, guild.id, channel_id)
        assert isinstance(channel, discord.TextChannel)
        if not channel.permissions_for(guild.me).read_message_history:
            return None if tried and now() - job.first_tried_at > NONCE_LASTS else channel
        # A first attempt looks too, since a restored backup forgets the greetings sent after it.
        since = job.first_tried_at if tried else _joined_at(guild)
        return None if await self._bot.poster.find(channel, since, is_greeting) else channel


def _joined_at(guild: discord.Guild) -> int:
    return int(guild.me.joined_at.timestamp()) if guild.me and guild.me.joined_at else 0


def _public_channels(guild: discord.Guild) -> list[Channel]:
    reserved = (guild.rules_channel, guild.public_updates_channel, guild.safety_alerts_channel)
    channels = []
    for channel in guild.text_channels:
        everyone = channel.permissions_for(guild.default_role)
        is_special = channel in reserved or channel.is_news() or channel.is_nsfw()
        if everyone.view_channel and bot_may_send(channel) and not is_special:
            is_system = channel == guild.system_channel
            channels.append(
                Channel(channel.id, channel.name, is_system, not everyone.send_messages)
            )
    return channels
