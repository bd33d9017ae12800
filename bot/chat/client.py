"""The bot, and the wiring of its parts."""

import asyncio
import logging

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.cogs.duels import Duels
from bot.chat.cogs.games import Games
from bot.chat.cogs.help import Help
from bot.chat.cogs.ladders import Ladders
from bot.chat.cogs.leaderboards import Leaderboards
from bot.chat.cogs.lobby import Lobby
from bot.chat.cogs.privacy import Privacy
from bot.chat.cogs.scheduler import Scheduler, Sleep
from bot.chat.cogs.scores import Scores
from bot.chat.cogs.settings import Setup
from bot.chat.cogs.stats import Stats
from bot.chat.cogs.words import Words
from bot.chat.courier import Courier
from bot.chat.errors import report, tell
from bot.chat.gate import AUTOCOMPLETE, COMMANDS, UPLOADS, Gate
from bot.chat.origin import Context, Source, action_of, user_of
from bot.chat.permissions import INVITED_WITH
from bot.chat.refusals import Refusals
from bot.chat.router import ROUTED, Router
from bot.chat.sync import sync_if_changed
from bot.config import Settings
from bot.services.wiring import Services

log = logging.getLogger(__name__)

# The bot has no use for voice, so its missing libraries deserve no warning.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def now() -> int:
    """By discord.py's clock, which is the one that SimCord can move."""
    return int(discord.utils.utcnow().timestamp())


class Tree(app_commands.CommandTree["WordLadderBot"]):
    async def interaction_check(self, interaction: discord.Interaction["WordLadderBot"], /) -> bool:
        return await self.client.admits(interaction)

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await report(interaction, error)


class WordLadderBot(commands.AutoShardedBot):
    def __init__(
        self,
        settings: Settings,
        services: Services,
        gate: Gate,
        message_content: bool = True,
        sleep: Sleep = asyncio.sleep,
    ) -> None:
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
            max_messages=None,
        )
        self.settings = settings
        self.services = services
        self.router = Router()
        self.refusals = Refusals()
        self._gate = gate
        self._courier = Courier(self)
        self.scheduler = Scheduler(self, services, self._courier, gate, sleep)

    async def setup_hook(self) -> None:
        services, router, courier = self.services, self.router, self._courier
        policy_url = str(self.settings.privacy_url) if self.settings.privacy_url else None
        for cog in (
            Ladders(services.ladders, services.spoilers, router),
            Lobby(services.lobby, router),
            Games(services.games, services.duels, courier, router),
            Duels(services.duels, services.games, router),
            Stats(services.stats),
            Leaderboards(services.leaderboards, router),
            Setup(services.settings, services.posts, courier),
            Words(services.words, services.uploads, router),
            Scores(services.moderation, router),
            Privacy(services.privacy, policy_url, router),
            self.scheduler,
            Help(self, services.settings),
        ):
            await self.add_cog(cog)
        await sync_if_changed(self.tree, self.settings.data_dir)

    def is_connected(self) -> bool:
        return self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())

    async def admits(self, source: Source) -> bool:
        action = action_of(source)
        lane = UPLOADS if action == "words upload" else COMMANDS
        if getattr(source, "type", None) is discord.InteractionType.autocomplete:
            lane, action = AUTOCOMPLETE, "autocomplete"
        turned_away = self._gate.enter(user_of(source).id, lane, action)
        if turned_away and turned_away.notice:
            await tell(source, turned_away.notice)
        return turned_away is None

    async def invoke(self, ctx: Context, /) -> None:
        if ctx.command and await self.admits(ctx):  # Anything else is probably for another bot.
            await super().invoke(ctx)

    def _prefixes(self, _: object, message: discord.Message) -> list[str]:
        prefix = self.services.settings.prefix(message.guild.id if message.guild else None)
        return commands.when_mentioned_or(prefix)(self, message)

    async def on_ready(self) -> None:
        log.info("Connected as %s, in %d servers", self.user, len(self.guilds))
        invite = discord.utils.oauth_url(str(self.application_id), permissions=INVITED_WITH)
        log.info("Add the bot to a server: %s", invite)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in ROUTED and await self.admits(interaction):
            await self.router.dispatch(interaction)

    async def on_command_error(self, context: Context, error: commands.CommandError, /) -> None:
        self._gate.hold_open()
        await report(context, error)
