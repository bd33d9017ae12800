"""`challenge`, its card, and what it adds to a board."""

from contextlib import suppress
from functools import partial

import discord
from discord.ext import commands

from bot.chat.client import HelpLine, WordLadderBot
from bot.chat.commands import hybrid, servers_only
from bot.chat.custom_ids import CustomId
from bot.chat.markup import heading, headline, marked_ladder, name, relative_time
from bot.chat.origin import Context
from bot.chat.replies import REQUEST_FAILED, defer_if_slow, send_and_identify, update
from bot.chat.reply import GOLD, PRIMARY, SLATE, Button, Divider, Panel, Part, Reply, Row
from bot.db.errors import StorageError
from bot.features.challenges.rules import (
    MOST_OPEN_EACH,
    MOST_OPEN_IN_A_SERVER,
    ChallengeError,
    ChallengeFault,
    ChallengeView,
)
from bot.features.challenges.service import ChallengeService
from bot.features.challenges.store import EDIT_CARD
from bot.features.challenges.wording import cost_of_giving_up, finishers, result, why_unranked
from bot.features.play.chat.arguments import PairArguments, pair_from
from bot.features.play.chat.board import BoardAdditions
from bot.features.play.chat.presenter import BoardPresenter
from bot.features.play.chat.wording import date_and_difficulty, puzzle_line
from bot.features.play.rules.game import Ladder, Mode
from bot.features.play.service.boards import Board
from bot.features.servers.chat.arguments import player_of
from bot.features.servers.rules.members import Player
from bot.locales import N_, _, in_public

# The first is only ever on the card.
PLAY_FROM_CARD = CustomId("challenge:card", challenge=int)
PLAY_CHALLENGE = CustomId("challenge:play", challenge=int)
END_CHALLENGE = CustomId("challenge:end", challenge=int)


class ChallengesCog(commands.Cog):
    def __init__(
        self, bot: WordLadderBot, challenges: ChallengeService, presenter: BoardPresenter
    ) -> None:
        self._bot = bot
        self._challenges = challenges
        self._presenter = presenter
        bot.router.add(PLAY_FROM_CARD, partial(self._play, is_card=True))
        bot.router.add(PLAY_CHALLENGE, partial(self._play, is_card=False))
        bot.router.add(END_CHALLENGE, self._end)
        bot.jobs.handle(EDIT_CARD, partial(challenges.edit_card, self._edit))
        bot.error_wording[ChallengeError] = _refusal
        line = N_("`/challenge` a puzzle for the whole channel")
        bot.help_lines.append(HelpLine(line, needs_server=True))

    @hybrid(
        N_("Post a puzzle that anyone here can play for a day, with its own standings"),
        "[start] [end]",
        "snow melt",
        "start:snow end:melt",
    )
    @servers_only
    async def challenge(self, ctx: Context, *, arguments: PairArguments) -> None:
        pair = pair_from(arguments.start, arguments.end)
        work = self._challenges.set(player_of(ctx), ctx.channel.id, pair)
        view = await defer_if_slow(ctx, work)
        try:
            card_id = await send_and_identify(ctx, _card(view))
        except REQUEST_FAILED:
            await self._challenges.cancel(view.challenge)
            raise
        if card_id is None:
            await self._challenges.cancel(view.challenge)
        elif card_id:
            await self._challenges.note_card(view.challenge, card_id)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._on_deletion(event.guild_id, {event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._on_deletion(event.guild_id, event.message_ids)

    async def _on_deletion(self, server_id: int | None, message_ids: set[int]) -> None:
        if server_id:
            with suppress(StorageError):  # It then ends at its own time.
                await self._challenges.end_if_card(server_id, message_ids)

    async def _end(self, interaction: discord.Interaction, challenge: int) -> None:
        user, may = interaction.user, interaction.permissions
        by = Player(interaction.guild_id or 0, user.id, user.display_name)
        work = self._challenges.end(challenge, by, may.manage_messages or may.manage_guild)
        await update(interaction, _card(await defer_if_slow(interaction, work)))

    async def _play(self, interaction: discord.Interaction, challenge: int, is_card: bool) -> None:
        user, message = interaction.user, interaction.message
        player = Player(interaction.guild_id or 0, user.id, user.display_name)
        card_id = message.id if is_card and message else None
        await self._presenter.play(interaction, self._challenges.join(challenge, player, card_id))

    async def _edit(self, view: ChallengeView) -> None:
        assert view.challenge.message_id
        channel = self._bot.get_partial_messageable(view.challenge.channel_id)
        await self._bot.poster.edit(channel, view.challenge.message_id, _card(view))


def play_challenge(challenge_id: int) -> Button:
    return Button(_("Play"), PLAY_CHALLENGE.of(challenge_id), style=PRIMARY)


def add_challenge_to_board(board: Board, additions: BoardAdditions) -> None:
    if board.game.mode is Mode.CHALLENGE:
        additions.cost_of_giving_up = cost_of_giving_up()
    if view := board.extra(ChallengeView):
        additions.final_lines += _standings_lines(view, board.game.user_id)
        if not view.challenge.ranks(board.game.user_id):
            additions.final_lines.append(f"-# {why_unranked()}")
        puzzle = board.game.puzzle
        additions.shared_facts.append(headline(puzzle.start, puzzle.end, puzzle.language))
        if view.answer is None:
            additions.shared_buttons.append(play_challenge(view.challenge.id))
        else:
            additions.closed_notice = _closed(view.answer, puzzle.language)


@in_public()
def _card(view: ChallengeView) -> Reply:
    challenge, title = view.challenge, _("**Challenge**")
    if view.author:
        title = _("**Challenge** from {author}", author=name(view.author))
    lines = [
        " · ".join([title, *date_and_difficulty(None, challenge.puzzle)]),
        heading(puzzle_line(challenge.puzzle), is_large=True),
    ]
    if view.answer:
        lines.append(_closed(view.answer, challenge.puzzle.language))
    else:
        when = relative_time(challenge.closes_at)
        lines.append(_("Anyone here can play, in private. It closes {when}.", when=when))
    parts: list[Part] = ["\n".join(lines)]
    if view.entries:
        parts += [Divider(), "\n".join(_standings_lines(view, None))]
    if view.answer is None:
        play = Button(_("Play"), PLAY_FROM_CARD.of(challenge.id), style=PRIMARY)
        parts.append(Row([play, Button(_("End it"), END_CHALLENGE.of(challenge.id))]))
    return Reply(panels=[Panel(parts, SLATE if view.answer else GOLD)])


def _closed(answer: Ladder, language: str) -> str:
    return _("Closed. At par: {ladder}", ladder=marked_ladder(answer, language))


def _standings_lines(view: ChallengeView, user_id: int | None) -> list[str]:
    lines = []
    for entry in view.shown_to(user_id):
        text = f"{name(entry.name)} · {result(entry.game)}"
        is_own = entry.game.user_id == user_id
        lines.append(f"`{entry.rank}` **{text}**" if is_own else f"`{entry.rank}` {text}")
    return [*lines, f"-# {finishers(view)}"]


def _refusal(error: ChallengeError) -> str:
    match error.fault:
        case ChallengeFault.TOO_MANY_OWN:
            return _(
                "You have {most} challenges open here, which is the most. Each lasts a day.",
                most=MOST_OPEN_EACH,
            )
        case ChallengeFault.TOO_MANY_HERE:
            return _(
                "This server has {most} challenges open, which is the most. Each lasts a day.",
                most=MOST_OPEN_IN_A_SERVER,
            )
        case ChallengeFault.CLOSED:
            return _("That challenge has closed. `/challenge` sets another.")
        case ChallengeFault.NOT_YOURS:
            return _("Only whoever set it, or a moderator, can end a challenge.")
        case ChallengeFault.OTHER_SERVER:
            return _("Play it in the server where it was set.")
