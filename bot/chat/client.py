"""The bot. Each feature's cogs fill it with commands, buttons, job handlers and wording."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from enum import StrEnum
from typing import Any, NamedTuple

import aiohttp
import discord
from cachetools import TTLCache
from discord import app_commands
from discord.ext import commands
from yarl import URL

from bot.chat.commands import GRANT_LASTS
from bot.chat.connection.logins import LoginCount, wait_for_login_quota, wait_for_turn
from bot.chat.connection.lookups import Lookups
from bot.chat.connection.sync import sync_with_retries
from bot.chat.connection.traffic import LONGEST_RATE_LIMIT, Traffic
from bot.chat.errors import report, tell
from bot.chat.internals import (
    ENTRY_POINT,
    forget_servers_that_ready_omits,
    forget_thread,
    silence_voice_warnings,
)
from bot.chat.origin import Context, Source, action_of, set_language_for, user_of
from bot.chat.permissions import install_link
from bot.chat.poster import Poster
from bot.chat.refusals import Refusals
from bot.chat.replies import launch_activity
from bot.chat.router import ROUTED, Router
from bot.chat.scheduler import Scheduler, Sleep
from bot.chat.typed.corrections import Corrections
from bot.chat.typed.tidying import tidied
from bot.config import Settings
from bot.db.lease import Lease
from bot.engine.words import ENGLISH
from bot.errors import InputError
from bot.locales import _, set_language
from bot.locales.catalogues import catalogue
from bot.runtime.context import Runtime
from bot.runtime.limiter import (
    AUTOCOMPLETE,
    COMMANDS,
    UPLOADS,
    Allowance,
    Rejection,
    RequestLimiter,
)

log = logging.getLogger(__name__)


def now() -> int:
    """Returns the time by discord.py's clock, which is the one that SimCord can move."""
    return int(discord.utils.utcnow().timestamp())


class Tree(app_commands.CommandTree["WordLadderBot"]):
    async def interaction_check(self, interaction: discord.Interaction["WordLadderBot"], /) -> bool:
        if not await self.client.admits(interaction):
            return False
        # discord.py's tree does not know an Activity's Entry Point command, and would raise.
        if interaction.data and interaction.data.get("type") == ENTRY_POINT:
            if not await launch_activity(interaction):
                await tell(interaction, _("I could not open the board. Try `/daily`."))
            return False
        return True

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await report(interaction, error)


class Topic(StrEnum):
    """A page of the help. The first page names at most 8 commands."""

    FIRST = "first"
    PLAYING = "playing"
    TOGETHER = "together"
    TOOLS = "tools"
    ADMIN = "admin"


class HelpLine(NamedTuple):
    """A feature's line in the help, and the pages that show it. `text` is marked with `N_`."""

    text: str
    topics: tuple[Topic, ...] = (Topic.FIRST,)
    needs_server: bool = False


class WordLadderBot(commands.AutoShardedBot):
    def __init__(
        self,
        settings: Settings,
        runtime: Runtime,
        make_cogs: Callable[["WordLadderBot"], Iterable[commands.Cog]],
        limiter: RequestLimiter,
        message_content: bool = True,
        sleep: Sleep = asyncio.sleep,
        lease: Lease | None = None,
        http_trace: aiohttp.TraceConfig | None = None,
    ) -> None:
        silence_voice_warnings()
        self.traffic = Traffic(runtime.shards.share)
        super().__init__(
            command_prefix=self._prefixes,
            case_insensitive=True,
            strip_after_prefix=True,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True, messages=True, message_content=message_content),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            shard_count=settings.shard_count,
            shard_ids=settings.shard_count and [*runtime.shards.ids],  # type: ignore[arg-type]
            max_messages=None,
            max_ratelimit_timeout=LONGEST_RATE_LIMIT,
            http_trace=http_trace,  # type: ignore[arg-type]
        )
        forget_servers_that_ready_omits(self)
        self.settings = settings
        self.jobs = runtime.jobs
        self.lease = lease or Lease()
        self.lookups = Lookups(self, runtime.shards)
        self.router = Router()
        self.refusals = Refusals()
        self.poster = Poster(self, self.traffic, self.lease, self.refusals)
        self.scheduler = Scheduler(self, runtime.jobs, self.poster, limiter, sleep, self.lease)
        self.error_wording: dict[type[InputError], Callable[[Any], str]] = {}
        self.help_lines: list[HelpLine] = []
        self.own_prefixes: Mapping[int, str] = {}
        self.own_languages: Mapping[int, str] = {}
        runtime.jobs.prepare = lambda server_id: set_language(None, self.language_in(server_id))
        # The moderator behind each recent admin's slash command, by the interaction's ID.
        self.grants: TTLCache[int, int] = TTLCache(10_000, GRANT_LASTS)
        self.is_verified = False
        self._make_cogs = make_cogs
        self._limiter = limiter
        self._sleep = sleep
        self._logins = LoginCount(runtime.database)
        self._cleared_to_log_in: set[int | None] = set()
        self._database = runtime.database
        self._own_shards = runtime.shards
        self._syncing: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        self.traffic.watch(self)
        # Logging in gives the bot's flags. The gateway then replaces the user, and may omit them.
        self.is_verified = self.user is not None and self.user.public_flags.verified_bot
        self._corrections = Corrections()
        for cog in [*self._make_cogs(self), self.scheduler]:
            await self.add_cog(cog)
        if self._own_shards.include_first:
            sync = sync_with_retries(self.tree, self._database, self._sleep)
            self._syncing = asyncio.create_task(sync)

    async def launch_shard(self, gateway: URL, shard_id: int, *, initial: bool = False) -> None:
        # Wait before the socket opens, since Discord closes one that stays idle.
        await self._wait_to_log_in(shard_id)
        self._cleared_to_log_in.add(shard_id)
        await super().launch_shard(gateway, shard_id, initial=initial)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """discord.py calls this before every login of every shard, but not before a resume."""
        if self._own_shards.are_all:  # discord.py spaces out logins only within one process.
            await super().before_identify_hook(shard_id, initial=initial)
        if shard_id not in self._cleared_to_log_in:
            await self._wait_to_log_in(shard_id or 0)
        self._cleared_to_log_in.discard(shard_id)
        await self._logins.add_one(time.time())

    async def _wait_to_log_in(self, shard_id: int) -> None:
        buckets = await wait_for_login_quota(self, self._logins)
        if not self._own_shards.are_all:
            await wait_for_turn(self._database, shard_id % buckets)

    async def close(self) -> None:
        if self._syncing:
            self._syncing.cancel()
        await super().close()

    def is_connected(self) -> bool:
        return self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())

    def prefix_in(self, server_id: int | None) -> str:
        return self.own_prefixes.get(server_id or 0, self.settings.prefix)

    def language_in(self, server_id: int | None) -> str:
        return self.own_languages.get(server_id or 0, ENGLISH)

    async def admits(self, source: Source) -> bool:
        """Decides whether to serve a request. Only the first refusal in a row is explained."""
        if not await self.lease.confirm():  # The process that has taken over answers it.
            return False
        await set_language_for(source)
        action = action_of(source)
        allowance = UPLOADS if action == "words upload" else COMMANDS
        if getattr(source, "type", None) is discord.InteractionType.autocomplete:
            allowance, action = AUTOCOMPLETE, "autocomplete"
        rejection = self._limiter.enter(user_of(source).id, allowance, action)
        if rejection and not rejection.was_told and allowance is not AUTOCOMPLETE:
            await tell(source, _refusal_text(rejection, allowance))
        return rejection is None

    async def process_commands(self, message: discord.Message, /) -> None:
        if message.author.bot:
            return
        language = self.language_in(message.guild.id if message.guild else None)
        await set_language(None, language)
        prefixes = self._prefixes(self, message)
        content = tidied(message.content, prefixes, self, catalogue(language))
        if content != message.content:
            message = copy(message)  # Other listeners get the same message.
            message.content = content
        await self.invoke(await self.get_context(message))

    async def invoke(self, ctx: Context, /) -> None:
        # Anything that names no command is probably for another bot.
        if ctx.command and self._corrections.is_new(ctx) and await self.admits(ctx):
            await super().invoke(ctx)

    async def on_raw_message_edit(self, edit: discord.RawMessageUpdateEvent) -> None:
        if self._corrections.is_correction(edit.message):
            await self.process_commands(edit.message)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        """Features hear of one deletion and of many alike, as `on_messages_deleted`."""
        if event.guild_id:
            self.dispatch("messages_deleted", event.guild_id, {event.message_id})

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self.dispatch("messages_deleted", event.guild_id, event.message_ids)

    def _prefixes(self, bot: object, message: discord.Message) -> list[str]:
        prefix = self.prefix_in(message.guild.id if message.guild else None)
        return commands.when_mentioned_or(prefix)(self, message)

    async def on_ready(self) -> None:
        log.info("Connected as %s, in %d servers", self.user, len(self.guilds))
        log.info("Add the bot to a server: %s", install_link(self.application_id))

    async def on_thread_remove(self, thread: discord.Thread) -> None:
        sees_all = thread.parent and thread.permissions_for(thread.guild.me).manage_threads
        if thread.is_private() and not sees_all:
            forget_thread(thread)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in ROUTED and await self.admits(interaction):
            await self.router.dispatch(interaction)

    async def on_command_error(self, context: Context, error: commands.CommandError, /) -> None:
        self._limiter.hold_open()
        await report(context, error)


def _refusal_text(rejection: Rejection, allowance: Allowance) -> str:
    if not rejection.is_flooding:
        return _("I am restarting, so that was not done. Please try again in a moment.")
    if allowance is UPLOADS:
        return _(
            "I can read only one upload of yours at a time, and 20 in ten minutes. "
            "Please wait, then send it again."
        )
    return _("You are sending commands too fast. I will ignore some of them until you slow down.")
