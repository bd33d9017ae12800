"""`relay`, the messages of a relay's channel, and the bot's statements there."""

from asyncio import to_thread
from collections.abc import Mapping
from contextlib import suppress
from functools import partial

import discord
from discord.app_commands import describe
from discord.ext import commands

from bot.chat.channels import sent_already, writable
from bot.chat.client import HelpLine, WordLadderBot
from bot.chat.commands import hybrid, servers_only
from bot.chat.origin import Context, server_of
from bot.chat.replies import answer_privately, defer_if_slow, send, send_privately, update
from bot.chat.reply import Reply
from bot.db.errors import StorageError
from bot.errors import InputError
from bot.features.contests.chat import moderates
from bot.features.relay.chat import messages
from bot.features.relay.chat.turns import Channel, Turns
from bot.features.relay.rules.relay import News, Relay, Turn, single_word
from bot.features.relay.service.news import RelayNews, Run, Speaker
from bot.features.relay.service.relays import RelayService
from bot.features.relay.store.relays import ANNOUNCE
from bot.features.servers.chat.arguments import player_of
from bot.features.servers.rules.members import Player
from bot.locales import N_, _
from bot.runtime.clock import WrongClockError
from bot.runtime.delivery import Problem, RefusedError
from bot.runtime.jobs import Job


class RelayCog(commands.Cog):
    def __init__(
        self, bot: WordLadderBot, relays: RelayService, news: RelayNews, channels: Mapping[int, str]
    ) -> None:
        """`channels` has each relay's channel by its server, so other messages cost no query."""
        self._bot = bot
        self._relays = relays
        self._news = news
        self._channels = channels
        self._turns = Turns(bot, relays)
        speaker = Speaker(self._sum_up, self._post, self._correct)
        bot.jobs.handle(ANNOUNCE, partial(news.announce, speaker))
        bot.router.add(messages.NEW_RUN, self._ask_before_new_run)
        bot.router.add(messages.REALLY_NEW_RUN, self._new_run)
        bot.router.add(messages.KEEP_RUN, self._keep_run)
        line = N_("`/relay` one ladder for a whole channel, a word each")
        bot.help_lines.append(HelpLine(line, needs_server=True))

    async def cog_unload(self) -> None:
        await self._turns.close()

    @hybrid(N_("See this server's relay, or take a turn in it"), "[word]", "cord", "word:cord")
    @describe(word=N_("Your word, which changes one letter of the current one"))
    @servers_only
    async def relay(self, ctx: Context, *, word: str = "") -> None:
        server_id = server_of(ctx).id
        relay = await defer_if_slow(ctx, self._playable(server_id))
        if not word:
            await send(ctx, messages.overview(relay, await self._news.leaders(server_id)))
            return
        if ctx.channel.id != relay.channel_id:
            raise InputError(_("Take your turn in {channel}.", channel=f"<#{relay.channel_id}>"))
        sent = ctx.interaction or ctx.message
        turn = Turn(sent.id, player_of(ctx), word, int(sent.created_at.timestamp()))
        if (outcome := await defer_if_slow(ctx, self._turns.take(turn))) is None:
            raise InputError(
                _(
                    "That was no turn. It takes one listed word of {length} letters, from a member "
                    "who is not banned.",
                    length=len(relay.word),
                )
            )
        answer = messages.answer_to_turn(outcome, ctx.author.display_name)
        try:
            await send(ctx, answer, discreet=not outcome.verdict.is_accepted)
        except Exception:
            await self._relays.restate(server_id, News.RESTATED)
            raise

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        guild, author, text = message.guild, message.author, message.content
        if not (guild and self._is_relay(guild.id, message.channel.id)) or author.bot:
            return
        is_command = text.lower().startswith(self._bot.prefix_in(guild.id).lower())
        is_turn = single_word(text) and not is_command and not message.is_system()
        if is_turn and await self._bot.lease.confirm():
            player = Player(guild.id, author.id, author.display_name)
            turn = Turn(message.id, player, text, int(message.created_at.timestamp()))
            self._turns.add_message(turn, message)

    @commands.Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        await self._on_turns_gone(event.guild_id, {event.message_id}, event.message.content)

    @commands.Cog.listener()
    async def on_messages_deleted(self, server_id: int, message_ids: set[int]) -> None:
        await self._on_turns_gone(server_id, message_ids)

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def on_return(self, guild: discord.Guild) -> None:
        """Discord sends one of these after a new connection, and no message from before it."""
        if channel_id := self._channels.get(guild.id):
            channel = guild.get_channel_or_thread(int(channel_id))
            with suppress(StorageError, WrongClockError):
                await self._news.note_return(guild.id, getattr(channel, "last_message_id", None))

    def _is_relay(self, server_id: int, channel_id: int) -> bool:
        return self._channels.get(server_id) == str(channel_id)

    async def _on_turns_gone(
        self, server_id: int | None, message_ids: set[int], new_text: str | None = None
    ) -> None:
        """Restates the word if the message that shows it has been changed or deleted."""
        last_id, text = self._turns.last_accepted.get(server_id or 0, (0, ""))
        if server_id and last_id in message_ids and new_text != text:
            del self._turns.last_accepted[server_id]
            with suppress(StorageError, WrongClockError):
                await self._relays.restate(server_id, News.RESTATED)

    async def _playable(self, server_id: int) -> Relay:
        if relay := await self._relays.current(server_id):
            return relay
        if server_id in self._channels:
            raise InputError(_("This server's word list is too sparse for a relay."))
        raise InputError(_("This server has no relay. An admin can start one: `/settings relay`."))

    async def _ask_before_new_run(self, interaction: discord.Interaction, run: int) -> None:
        _require_moderator(interaction)
        await send_privately(interaction, messages.new_run_question(run))

    async def _new_run(self, interaction: discord.Interaction, run: int) -> None:
        async def begin() -> Reply:
            await self._relays.start_afresh(interaction.guild_id or 0, run)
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

    async def _sum_up(self, relay: Relay, run: Run, job: Job) -> None:
        channel, poster = await self._channel_of(relay), self._bot.poster
        title = messages.summary_title(run.number)

        def is_summary(message: discord.Message) -> bool:
            return message.content.startswith(title)

        if not await sent_already(poster, channel, job, job.first_tried_at, is_summary):
            may_attach = channel.permissions_for(channel.guild.me).attach_files
            reply = await to_thread(messages.summary, relay, run, may_attach)
            await poster.send(channel, reply, key=f"relay:{relay.server_id}:run:{run.number}")

    async def _post(self, relay: Relay) -> int:
        key = f"relay:{relay.server_id}:{relay.version}"
        return await self._bot.poster.send(
            await self._channel_of(relay), messages.statement(relay), key
        )

    async def _correct(self, relay: Relay, message_id: int) -> None:
        await self._bot.poster.edit(
            await self._channel_of(relay), message_id, messages.statement(relay)
        )


def _require_moderator(interaction: discord.Interaction) -> None:
    if not moderates(interaction):
        raise InputError(_("Only a moderator can end a run."))
