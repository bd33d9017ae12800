"""`leaderboard`, as one narrow column."""

from dataclasses import replace
from functools import partial
from math import ceil

import discord
from discord.app_commands import Choice, choices, describe
from discord.ext import commands

from bot.chat.client import HelpLine, WordLadderBot
from bot.chat.commands import hybrid, servers_only
from bot.chat.markup import code, heading, name
from bot.chat.origin import Context, server_of
from bot.chat.replies import (
    as_the_message_is,
    defer_if_slow,
    send,
    send_privately_when_ready,
    update,
)
from bot.chat.reply import GOLD, PRIMARY, Button, Divider, Panel, Part, Reply, Row, paging
from bot.custom_ids import CustomId
from bot.errors import InputError
from bot.features.scores.rules.leaderboards import Period, PeriodError, Standing, parse_period
from bot.features.scores.service.standings import Leaderboard, StandingsService
from bot.features.scores.view import SHOW_LEADERBOARD
from bot.features.scores.wording import (
    board_footer,
    period_labels,
    period_name,
    score_text,
    tie_lines,
)
from bot.locales import N_, _, grouped, in_public

SHOW_PERIOD = CustomId("leaderboard:period", period=Period, asker=int)
TURN_PAGE = CustomId("leaderboard:page", period=Period, asker=int, page=int)
LONGEST_BAR = 8  # With its count, it fits one line on a phone.


class LeaderboardCog(commands.Cog):
    def __init__(self, bot: WordLadderBot, service: StandingsService) -> None:
        self._service = service
        bot.router.add(SHOW_LEADERBOARD, self._show)
        bot.router.add(SHOW_PERIOD, partial(self._turn_page, page=0))
        bot.router.add(TURN_PAGE, self._turn_page)
        bot.error_wording[PeriodError] = _no_such_period
        bot.help_lines.append(HelpLine(N_("`/leaderboard` `/stats` the scores"), needs_server=True))

    @hybrid(
        N_("See who leads the daily puzzle here"),
        "[today|week|month|all|streak]",
        "month",
        "period:month",
    )
    @describe(period=N_("The period to show. Leave it out for this week"))
    @choices(period=[Choice(name=period.value, value=period.value) for period in Period])
    @servers_only
    async def leaderboard(self, ctx: Context, *, period: str = Period.WEEK.value) -> None:
        work = self._page(server_of(ctx).id, ctx.author, parse_period(period))
        with in_public():
            await send(ctx, await defer_if_slow(ctx, work))

    async def _show(self, interaction: discord.Interaction, server: int) -> None:
        if interaction.guild_id != server:  # A board can be open in a DM.
            raise InputError(_("Use `/leaderboard` in the server that this puzzle came from."))
        await send_privately_when_ready(
            interaction, self._page(server, interaction.user, Period.WEEK)
        )

    async def _turn_page(
        self, interaction: discord.Interaction, period: Period, asker: int, page: int
    ) -> None:
        """Turns the asker's page. Anyone else gets a private copy that shows their own row."""
        assert interaction.guild_id, "leaderboards are only ever posted in servers"
        work = self._page(interaction.guild_id, interaction.user, period, page)
        if interaction.user.id == asker:
            with as_the_message_is(interaction):
                await update(interaction, await defer_if_slow(interaction, work))
        else:
            await send_privately_when_ready(interaction, work)

    async def _page(
        self, server_id: int, asker: discord.abc.User, period: Period, page: int = 0
    ) -> Reply:
        board = await self._service.page(server_id, asker.id, period, page)
        return _leaderboard_message(board, asker.id, asker.display_name)


def leaderboard_button(server_id: int) -> Button:
    return Button(_("Leaderboard"), SHOW_LEADERBOARD.of(server_id))


def _leaderboard_message(board: Leaderboard, asker_id: int, asker_name: str) -> Reply:
    title = heading(f"{_('**Leaderboard**')} · {period_name(board.period, board.today)}")
    pages = paging(partial(TURN_PAGE.of, board.period, asker_id), board.page, board.pages)
    table = "\n".join(_table_lines(board, asker_id, asker_name))
    parts: list[Part] = [
        title,
        table,
        Row(pages),
        *([f"**{_('Players by points')}**\n{_bars(board.scores)}"] if board.scores else []),
        Divider(),
        Row(_period_buttons(board.period, asker_id)),
    ]
    return Reply(panels=[Panel(parts, GOLD)])


def _table_lines(board: Leaderboard, asker_id: int, asker_name: str) -> list[str]:
    if not board.rows and board.period is Period.STREAK:
        return [_("Nobody has a streak. `/daily` opens today's puzzle.")]
    if not board.rows:
        return [_("No results yet. `/daily` opens today's puzzle.")]

    lines = [_row(row, board.period, row.user_id == asker_id) for row in board.rows]
    if board.own is None:
        lines.append(f"`–` **{name(asker_name)}** · {_('not ranked yet')}")
    elif board.own not in board.rows:
        lines += ["…", _row(board.own, board.period, is_own=True)]
    return [*lines, *(f"-# {line}" for line in [*tie_lines(board), board_footer(board)])]


def _bars(scores: dict[int, int]) -> str:
    """A bar chart in text, with a line for each score."""
    most = max(scores.values())
    return "\n".join(
        f"`{score:>2}` {'█' * ceil(LONGEST_BAR * players / most)} {grouped(players)}"
        for score, players in scores.items()
    )


def _period_buttons(shown: Period, asker_id: int) -> list[Button]:
    labels = period_labels()
    buttons = [Button(label, SHOW_PERIOD.of(period, asker_id)) for period, label in labels.items()]
    at = [*labels].index(shown)
    buttons[at] = replace(buttons[at], style=PRIMARY)
    return buttons


def _row(row: Standing, period: Period, is_own: bool) -> str:
    text = f"{name(row.name)} · {score_text(period, row)}"
    return f"`{row.rank}` **{text}**" if is_own else f"`{row.rank}` {text}"


def _no_such_period(error: PeriodError) -> str:
    return _("There is no leaderboard for {text}.", text=code(error.text))
