"""`relay`, the messages of a relay's channel, and the bot's statements there."""

import re
from asyncio import to_thread
from collections.abc import Mapping
from contextlib import suppress
from functools import partial

import discord
from discord.app_commands import describe
from discord.ext import commands

from bot.chat.channels import sent_already, writable
from bot.chat.client import HelpLine, Topic, WordLadderBot
from bot.chat.commands import hybrid, servers_only
from bot.chat.markup import listed_word
from bot.chat.origin import Context, server_of
from bot.chat.poster import MAY_PASS
from bot.chat.replies import (
    answer_privately,
    defer_if_slow,
    send,
    send_and_identify,
    send_privately,
    update,
)
from bot.chat.reply import Reply
from bot.db.errors import StorageError
from bot.errors import InputError
from bot.features.contests.chat import moderates
from bot.features.relay.chat import messages
from bot.features.relay.chat.turns import Channel, Turns
from bot.features.relay.rules.relay import Relay, Turn, single_word
from bot.features.relay.service.news import RelayNews, Run
from bot.features.relay.service.relays import RelayService
from bot.features.relay.store.relays import ANNOUNCE
from bot.features.servers.chat.arguments import player_of
from bot.features.servers.rules.members import Player
from bot.locales import N_, _
from bot.runtime.clock import WrongClockError
from bot.runtime.delivery import Problem, RefusedError
from bot.runtime.jobs import Job

_FOR_ANOTHER_BOT = re.compile(r"[!?$%&+./;=]\w")


class RelayCog(commands.Cog):
    def __init__(
        self, bot: WordLadderBot, relays: RelayService, news: RelayNews, channels: Mapping[int, str]
    ) -> None:
        """`channels` has each relay's channel by its server, so other messages cost no query."""
        self._bot = bot
        self._relays = relays
        self._news = news
        self._channels = channels
        self._turns = Turns(bot, relays, news)
        bot.jobs.handle(ANNOUNCE, partial(news.announce, self._send_summary, self._send_statement))
        bot.router.add(messages.NEW_RUN, self._ask_before_new_run)
        bot.router.add(messages.REALLY_NEW_RUN, self._new_run)
        bot.router.add(messages.KEEP_RUN, self._keep_run)
        line = N_("`/relay` take turns on one ladder with the whole channel")
        bot.help_lines.append(HelpLine(line, (Topic.TOGETHER,), needs_server=True))

    async def cog_unload(self) -> None:
        await self._turns.close()

    @hybrid(N_("See this server's relay, or take a turn in it"), "[word]", "{step}", "word:{step}")
    @describe(word=N_("Your word, which changes one letter of the current one"))
    @servers_only
    async def relay(self, ctx: Context, *, word: str = "") -> None:
        server_id = server_of(ctx).id
        relay = await defer_if_slow(ctx, self._playable(server_id))
        if not word:
            overview = messages.overview(relay, await self._news.leaders(server_id))
            await self._answer_with_word(ctx, relay, overview)
            return
        if ctx.channel.id != relay.channel_id:
            raise InputError(_("Take your turn in {channel}.", channel=f"<#{relay.channel_id}>"))
        sent = ctx.interaction or ctx.message
        turn = Turn(sent.id, player_of(ctx), word, int(sent.created_at.timestamp()))
        if (outcome := await defer_if_slow(ctx, self._turns.take(turn))) is None:
            raise InputError(
                _(
                    "That did not count as a turn. "
                    "Send one word that changes one letter of {word}. "
                    "Banned members cannot play.",
                    word=listed_word(relay.word, relay.language),
                )
            )
        answer = messages.answer_to_turn(outcome, ctx.author.display_name)
        if ctx.interaction and not outcome.verdict.is_accepted:
            await send(ctx, answer, discreet=True)
            return
        try:
            await self._answer_with_word(ctx, outcome.relay, answer)
        except Exception:
            await self._news.restate(server_id)
            raise

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        guild, author, text = message.guild, message.author, message.content
        if not (guild and self._is_relay(guild.id, message.channel.id)) or author.bot:
            return
        prefix = self._bot.prefix_in(guild.id).lower()
        has_prefix = text.lower().startswith(prefix) and not prefix.isalpha()
        is_command = has_prefix or _FOR_ANOTHER_BOT.match(text)
        is_turn = single_word(text) and not is_command and not message.is_system()
        if is_turn and await self._bot.lease.confirm():
            player = Player(guild.id, author.id, author.display_name)
            turn = Turn(message.id, player, text, int(message.created_at.timestamp()))
            self._turns.add_message(turn, message)

    @commands.Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        is_players_edit = event.message.edited_at and not event.message.author.bot
        if is_players_edit and event.guild_id and self._is_relay(event.guild_id, event.channel_id):
            await self.on_changed(event.guild_id, {event.message_id})

    @commands.Cog.listener("on_messages_deleted")
    async def on_changed(self, server_id: int, message_ids: set[int]) -> None:
        if server_id in self._channels:
            self._turns.note_changed(server_id, message_ids)
            with suppress(StorageError, WrongClockError):
                await self._news.note_changed(server_id, message_ids)

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def on_return(self, guild: discord.Guild) -> None:
        """These events follow a new connection. Messages sent before it never arrive."""
        if channel_id := self._channels.get(guild.id):
            channel = None
            with suppress(RefusedError, *MAY_PASS):
                channel = await writable(self._bot.poster, guild.id, int(channel_id))
            with suppress(StorageError, WrongClockError):
                await self._news.note_return(guild.id, getattr(channel, "last_message_id", None))

    def _is_relay(self, server_id: int, channel_id: int) -> bool:
        return self._channels.get(server_id) == str(channel_id)

    async def _answer_with_word(self, ctx: Context, relay: Relay, reply: Reply) -> None:
        """Answers a command in public with a message that shows the current word."""
        message_id = await send_and_identify(ctx, reply)
        if message_id and ctx.channel.id == relay.channel_id:
            await self._news.note_said(relay, message_id)

    async def _playable(self, server_id: int) -> Relay:
        if relay := await self._relays.current(server_id):
            return relay
        if server_id in self._channels:
            raise InputError(
                _(
                    "This server's word list has too few connected words for a relay. "
                    "An admin can add more words."
                )
            )
        raise InputError(_("This server has no relay. An admin can start one: `/settings relay`."))

    async def _ask_before_new_run(self, interaction: discord.Interaction, run: int) -> None:
        _require_moderator(interaction)
        await send_privately(interaction, messages.new_run_question(run))

    async def _new_run(self, interaction: discord.Interaction, run: int) -> None:
        async def begin() -> Reply:
            relay = await self._playable(interaction.guild_id or 0)
            await self._relays.start_afresh(relay.server_id, run)
            return Reply(_("That run has ended."))

        _require_moderator(interaction)
        await answer_privately(interaction, begin())

    async def _keep_run(self, interaction: discord.Interaction) -> None:
        await update(interaction, Reply(_("The run goes on.")))

    async def _channel_of(self, relay: Relay) -> Channel:
        place = await writable(self._bot.poster, relay.server_id, relay.channel_id)
        if not isinstance(place, Channel):
            raise RefusedError(Problem.CANNOT_SEND)
        return place

    async def _send_summary(self, relay: Relay, run: Run, job: Job) -> None:
        channel, poster = await self._channel_of(relay), self._bot.poster
        title = messages.summary_title(run.number)

        def is_summary(message: discord.Message) -> bool:
            return message.content.startswith(title)

        if not await sent_already(poster, channel, job, job.first_tried_at, is_summary):
            may_attach = channel.permissions_for(channel.guild.me).attach_files
            reply = await to_thread(messages.summary, relay, run, may_attach)
            await poster.send(channel, reply, key=f"relay:{relay.server_id}:run:{run.number}")

    async def _send_statement(self, relay: Relay) -> int:
        key = f"relay:{relay.server_id}:{relay.version}"
        return await self._bot.poster.send(
            await self._channel_of(relay), messages.statement(relay), key
        )


def _require_moderator(interaction: discord.Interaction) -> None:
    if not moderates(interaction):
        raise InputError(_("Only a moderator can end a run."))
