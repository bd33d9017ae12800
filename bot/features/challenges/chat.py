"""`challenge`, and its card."""

from contextlib import suppress
from functools import partial

import discord
from discord.ext import commands

from bot.chat.client import HelpLine, Topic, WordLadderBot
from bot.chat.commands import hybrid, servers_only
from bot.chat.markup import heading, headline, name, relative_time
from bot.chat.origin import Context
from bot.chat.replies import (
    answer_privately,
    defer_if_slow,
    send_and_identify,
    send_privately,
    update,
)
from bot.chat.reply import DANGER, GOLD, PRIMARY, SLATE, Button, Divider, Panel, Part, Reply, Row
from bot.custom_ids import CustomId
from bot.db.errors import StorageError
from bot.features.challenges.mode import PLAY_CHALLENGE, closed_notice
from bot.features.challenges.rules import (
    MOST_KEPT_EACH,
    MOST_OPEN_EACH,
    MOST_OPEN_IN_A_SERVER,
    ChallengeError,
    ChallengeFault,
    ChallengeView,
)
from bot.features.challenges.service import ChallengeService
from bot.features.contests.chat import edit_message, moderates, post_card, presser
from bot.features.contests.mode import standings_table
from bot.features.play.chat.arguments import PairArguments, pair_from
from bot.features.play.chat.presenter import BoardPresenter
from bot.features.play.chat.wording import Markdown, date_and_difficulty, puzzle_line, table_lines
from bot.features.servers.chat.arguments import player_of
from bot.locales import N_, _, in_public

PLAY_FROM_CARD = CustomId("challenge:card", challenge=int)
END_CHALLENGE = CustomId("challenge:end", challenge=int)
REALLY_END = CustomId("challenge:really-end", challenge=int)
KEEP_OPEN = CustomId("challenge:keep")


class ChallengesCog(commands.Cog):
    def __init__(
        self, bot: WordLadderBot, challenges: ChallengeService, presenter: BoardPresenter
    ) -> None:
        self._bot = bot
        self._challenges = challenges
        self._presenter = presenter
        bot.router.add(PLAY_FROM_CARD, partial(self._play, is_card=True))
        bot.router.add(PLAY_CHALLENGE, partial(self._play, is_card=False))
        bot.router.add(END_CHALLENGE, self._ask_before_ending)
        bot.router.add(REALLY_END, self._end)
        bot.router.add(KEEP_OPEN, self._keep_open)
        challenges.edit_cards_with(self._edit)
        bot.error_wording[ChallengeError] = _refusal
        line = N_("`/challenge` a puzzle for the whole channel")
        bot.help_lines.append(HelpLine(line, (Topic.TOGETHER,), needs_server=True))

    @hybrid(
        N_("Post a puzzle that anyone here can play for a day, with its own standings"),
        "[start] [end]",
        "{start} {end}",
        "start:{start} end:{end}",
    )
    @servers_only
    async def challenge(self, ctx: Context, *, arguments: PairArguments) -> None:
        pair = pair_from(arguments.start, arguments.end)
        work = self._challenges.set(player_of(ctx), ctx.channel.id, pair)
        view = await defer_if_slow(ctx, work)
        await post_card(self._challenges, view.challenge, send_and_identify(ctx, _card(view)))

    @commands.Cog.listener()
    async def on_messages_deleted(self, server_id: int, message_ids: set[int]) -> None:
        with suppress(StorageError):  # It then ends at its own time.
            await self._challenges.end_if_card(server_id, message_ids)

    async def _ask_before_ending(self, interaction: discord.Interaction, challenge: int) -> None:
        work = self._challenges.to_end(challenge, presser(interaction), moderates(interaction))
        view = await defer_if_slow(interaction, work)
        if view.answer:  # It has closed, and its card is behind.
            await update(interaction, _card(view))
            return
        await send_privately(interaction, _ending_question(view))
        if interaction.message and not view.challenge.message_id:  # The bot died as it posted it.
            await self._challenges.note_card(view.challenge, interaction.message.id)

    async def _end(self, interaction: discord.Interaction, challenge: int) -> None:
        async def end() -> Reply:
            await self._challenges.end(challenge, presser(interaction), moderates(interaction))
            return Reply(_("The challenge has ended."))

        await answer_privately(interaction, end())

    async def _keep_open(self, interaction: discord.Interaction) -> None:
        await update(interaction, Reply(_("The challenge is still open.")))

    async def _play(self, interaction: discord.Interaction, challenge: int, is_card: bool) -> None:
        player, message = presser(interaction), interaction.message
        card_id = message.id if is_card and message else None
        await self._presenter.play(interaction, self._challenges.join(challenge, player, card_id))

    async def _edit(self, view: ChallengeView) -> None:
        await edit_message(self._bot, view.challenge, view.challenge.message_id, _card(view))


def _ending_question(view: ChallengeView) -> Reply:
    puzzle = view.challenge.puzzle
    question = _(
        "End {pair} for everyone? Unfinished games will close, and the card will show the answer.",
        pair=headline(puzzle.start, puzzle.end, puzzle.language),
    )
    yes = Button(_("Yes, end it"), REALLY_END.of(view.challenge.id), style=DANGER)
    return Reply(question, [yes, Button(_("Keep it open"), KEEP_OPEN.of())])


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
        lines.append(closed_notice(view.answer, challenge.puzzle.language, Markdown()))
    else:
        when = relative_time(challenge.closes_at)
        lines.append(_("Anyone here can play, in private. It closes {when}.", when=when))
    parts: list[Part] = ["\n".join(lines)]
    if view.standings.entries:
        table = standings_table(view.standings, None, Markdown())
        parts += [Divider(), "\n".join(table_lines(table))]
    if view.answer is None:
        play = Button(_("Play"), PLAY_FROM_CARD.of(challenge.id), style=PRIMARY)
        parts.append(Row([play, Button(_("End it"), END_CHALLENGE.of(challenge.id))]))
    return Reply(panels=[Panel(parts, SLATE if view.answer else GOLD)])


def _refusal(error: ChallengeError) -> str:
    match error.fault:
        case ChallengeFault.TOO_MANY_OWN:
            return _(
                "You already have {most} challenges open here, which is the limit. "
                "End one, or wait: each lasts a day.",
                most=MOST_OPEN_EACH,
            )
        case ChallengeFault.TOO_MANY_HERE:
            return _(
                "This server already has {most} challenges open, which is the limit. "
                "Try again when one closes. Each lasts a day.",
                most=MOST_OPEN_IN_A_SERVER,
            )
        case ChallengeFault.TOO_MANY_KEPT:
            return _(
                "You have posted {most} challenges lately, which is the limit. "
                "Try again when the oldest one has been closed for 30 days.",
                most=MOST_KEPT_EACH,
            )
        case ChallengeFault.CLOSED:
            return _("That challenge has closed. Start a new one with `/challenge`.")
        case ChallengeFault.NOT_YOURS:
            return _("Only the person who posted this challenge, or a moderator, can end it.")
        case ChallengeFault.OTHER_SERVER:
            return _("Play this challenge in the server where it was posted.")
