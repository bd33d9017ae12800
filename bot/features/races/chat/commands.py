"""`race`, and the buttons of a race."""

from collections.abc import Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

import discord
from discord.ext import commands

from bot.chat.channels import editable
from bot.chat.client import HelpLine, Topic, WordLadderBot
from bot.chat.commands import hybrid, servers_only
from bot.chat.origin import Context, Source, is_private_message
from bot.chat.replies import (
    answer_privately,
    defer_if_slow,
    launch_activity,
    post_publicly,
    send,
    send_privately,
)
from bot.chat.reply import Reply
from bot.db.errors import StorageError
from bot.features.contests.chat import check_place, moderates, post_result, presser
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
            await self._lobby.cancel_if_card(server_id, message_ids)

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
        card_id = None
        try:
            card_id = await post_publicly(source, messages.card(view), _("I have posted the race."))
        finally:
            if card_id is None:
                await self._races.cancel_if_open(view.race)
        if card_id:
            await self._lobby.note_card(view.race, card_id)
        return None

    async def _join(self, interaction: discord.Interaction, race: int) -> None:
        """Answers the card's Join, which is labelled Play once the race has begun."""

        async def prepare() -> tuple[RaceView, Reply, Game | None, bool]:
            view = await self._lobby.join(race, presser(interaction))
            reply, game = await self._boards.message(view, interaction)
            return view, reply, game, await self._boards.prepare_launch(view, interaction)

        view, reply, game, can_launch = await defer_if_slow(interaction, prepare(), private=True)
        if not (can_launch and await launch_activity(interaction)):
            await send_privately(interaction, reply)
            self._boards.note_shown(view, game, interaction)
        await self._note_card(interaction, view)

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
        self, interaction: discord.Interaction, work: Coroutine[Any, Any, RaceView]
    ) -> RaceView:
        """Runs `work` within Discord's time limit, and shows the presser their part of the race."""
        done: list[tuple[RaceView, Game | None]] = []

        async def reply() -> Reply:
            view = await work
            message, game = await self._boards.message(view, interaction)
            done.append((view, game))
            return message

        await answer_privately(interaction, reply())
        self._boards.note_shown(*done[0], interaction)
        return done[0][0]

    async def _note_card(self, interaction: discord.Interaction, view: RaceView) -> None:
        """The bot may have died as it posted the card that has just been pressed."""
        pressed = interaction.message
        if pressed and not is_private_message(interaction) and view.race.message_id is None:
            await self._lobby.note_card(view.race, pressed.id)

    async def _edit_card(self, view: RaceView) -> None:
        race, poster = view.race, self._bot.poster
        if race.message_id:
            place = await editable(poster, race.server_id, race.channel_id)
            assert not isinstance(place, discord.ForumChannel)
            await poster.edit(place, race.message_id, messages.card(view))

    async def _post_podium(self, view: RaceView, job: Job) -> None:
        build, is_podium = partial(messages.podium, view), partial(messages.is_podium, view.race)
        await post_result(self._bot, view.race, job, build, is_podium)
