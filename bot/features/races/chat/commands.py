"""`race`, and the buttons of a race."""

from collections.abc import Awaitable
from contextlib import suppress
from functools import partial

import discord
from discord.ext import commands

from bot.chat.client import HelpLine, Topic, WordLadderBot
from bot.chat.commands import hybrid, servers_only
from bot.chat.origin import Context, Source, is_private_message
from bot.chat.replies import (
    defer_if_slow,
    launch_activity,
    post_publicly,
    send,
    send_privately,
    update,
)
from bot.chat.reply import Reply
from bot.db.errors import StorageError
from bot.features.contests.chat import (
    check_place,
    edit_message,
    moderates,
    post_card,
    post_result,
    presser,
)
from bot.features.play.rules.game import Game
from bot.features.races.chat import messages
from bot.features.races.chat.arguments import RaceArguments
from bot.features.races.chat.boards import RaceBoards
from bot.features.races.mode import LEAVE_RACE, PLAY_RACE
from bot.features.races.rules import RaceError, RaceView
from bot.features.races.service.lobby import RaceLobby
from bot.features.races.service.rounds import RaceService
from bot.features.races.store.races import POST_PODIUM
from bot.features.races.wording import refusal
from bot.features.servers.chat.arguments import player_of
from bot.features.servers.rules.members import Player
from bot.locales import N_, _
from bot.runtime.jobs import Job


class RacesCog(commands.Cog):
    def __init__(
        self, bot: WordLadderBot, races: RaceService, lobby: RaceLobby, boards: RaceBoards
    ) -> None:
        self._bot = bot
        self._races = races
        self._lobby = lobby
        self._boards = boards
        bot.router.add(messages.JOIN, self._join)
        bot.router.add(PLAY_RACE, self._play)
        bot.router.add(messages.START, self._start)
        bot.router.add(messages.CANCEL, self._cancel)
        bot.router.add(LEAVE_RACE, self._leave)
        bot.router.add(messages.REMATCH, self._rematch)
        bot.jobs.handle(POST_PODIUM, partial(races.post_result, self._post_podium))
        races.edit_cards_with(self._edit_card)
        bot.error_wording[RaceError] = refusal
        line = N_("`/race` everyone here at once, against the clock")
        bot.help_lines.append(HelpLine(line, (Topic.FIRST, Topic.TOGETHER), needs_server=True))

    async def cog_load(self) -> None:
        await self._races.resume_overdue_rounds()

    @hybrid(
        N_("Race everyone here through a few quick ladders"),
        "[rounds] [seconds]",
        "3 60",
        "rounds:3 seconds:60",
    )
    @servers_only
    async def race(self, ctx: Context, *, arguments: RaceArguments) -> None:
        if other := await self._open(ctx, player_of(ctx), arguments.rounds, arguments.seconds):
            await send(ctx, messages.already_on(other.race), discreet=True)

    @commands.Cog.listener()
    async def on_messages_deleted(self, server_id: int, message_ids: set[int]) -> None:
        with suppress(StorageError):  # The next edit of the card finds it gone.
            await self._races.end_if_card(server_id, message_ids)

    async def _rematch(
        self, interaction: discord.Interaction, race: int, rounds: int, seconds: int
    ) -> None:
        """The first press opens a lobby, and later ones join it."""
        if other := await self._open(interaction, presser(interaction), rounds, seconds):
            await self._play(interaction, other.race.id)

    async def _open(
        self, source: Source, starter: Player, rounds: int, seconds: int
    ) -> RaceView | None:
        """Posts a new race's card, or else returns the race that the channel has already."""
        check_place(source.channel)
        assert source.channel
        work = self._lobby.open(starter, source.channel.id, rounds, seconds)
        view, is_new = await defer_if_slow(source, work, private=True)
        if not is_new:
            return view
        sending = post_publicly(source, messages.card(view), _("I have posted the race."))
        try:
            await post_card(self._races, view.race, sending)
        finally:
            self._lobby.posting.discard(view.race.id)
        return None

    async def _join(self, interaction: discord.Interaction, race: int) -> None:
        """Answers the card's Join, which is labelled Play once the race has begun."""
        join = self._lobby.join(race, presser(interaction))
        await self._note_card(interaction, await self._show(interaction, join, may_launch=True))

    async def _play(self, interaction: discord.Interaction, race: int) -> None:
        await self._show(interaction, self._lobby.join(race, presser(interaction)))

    async def _start(self, interaction: discord.Interaction, race: int) -> None:
        start = self._lobby.start(race, presser(interaction), moderates(interaction))
        await self._note_card(interaction, await self._show(interaction, start))

    async def _cancel(self, interaction: discord.Interaction, race: int) -> None:
        cancel = self._lobby.cancel(race, presser(interaction), moderates(interaction))
        await self._note_card(interaction, await self._show(interaction, cancel))

    async def _leave(self, interaction: discord.Interaction, race: int) -> None:
        await self._show(interaction, self._lobby.leave(race, presser(interaction)))

    async def _show(
        self,
        interaction: discord.Interaction,
        work: Awaitable[RaceView],
        may_launch: bool = False,
    ) -> RaceView:
        """Runs `work`, and shows the presser their part of the race, in chat or in the Activity."""

        async def prepare() -> tuple[RaceView, Reply, Game | None, bool]:
            view = await work
            reply, game = await self._boards.message(view, interaction)
            can_launch = may_launch and await self._boards.prepare_launch(view, interaction)
            return view, reply, game, can_launch

        in_place = is_private_message(interaction)
        view, reply, game, can_launch = await defer_if_slow(
            interaction, prepare(), private=not in_place
        )
        if not (can_launch and await launch_activity(interaction)):
            await (update if in_place else send_privately)(interaction, reply)
            self._boards.note_shown(view, game, interaction)
        return view

    async def _note_card(self, interaction: discord.Interaction, view: RaceView) -> None:
        """The bot may have died as it posted the card that has just been pressed."""
        pressed = interaction.message
        if pressed and not is_private_message(interaction) and view.race.message_id is None:
            await self._races.note_card(view.race, pressed.id)

    async def _edit_card(self, view: RaceView) -> None:
        await edit_message(self._bot, view.race, view.race.message_id, messages.card(view))

    async def _post_podium(self, view: RaceView, job: Job) -> None:
        build, is_podium = partial(messages.podium, view), partial(messages.is_podium, view.race)
        await post_result(self._bot, view.race, job, build, is_podium)
