"""The leaderboard, as one narrow column."""

import re

from bot.chat.markup import name
from bot.chat.messages.buttons import paging
from bot.chat.messages.reply import Button, Reply
from bot.core.calendar import Day
from bot.core.leaderboards import Period, Standing
from bot.core.phrases import counted
from bot.services.leaderboards import Leaderboard

SHOW_BUTTON = re.compile(r"leaderboard:show:(?P<server>\d+)")
PAGE_BUTTON = re.compile(
    rf"leaderboard:page:(?P<period>{'|'.join(Period)}):(?P<asker>\d+):(?P<page>\d+)"
)


def leaderboard_button(server_id: int) -> Button:
    return Button("Leaderboard", f"leaderboard:show:{server_id}")


def leaderboard_message(board: Leaderboard, asker_id: int, asker_name: str) -> Reply:
    title = f"**Leaderboard** · {_heading(board.period, board.today)}"
    if not board.rows:
        nobody = "Nobody has a streak" if board.period is Period.STREAK else "No results yet"
        return Reply(f"{title}\n{nobody}. `/daily` opens today's puzzle.")
    unit = "day" if board.period is Period.STREAK else "pt"
    lines = [title, *(_row(row, unit, row.user_id == asker_id) for row in board.rows)]
    if board.own is None:
        lines.append(f"`–` **{name(asker_name)}** · not ranked yet")
    elif board.own not in board.rows:
        lines += ["…", _row(board.own, unit, is_own=True)]
    footer = counted(board.players, "player")
    if board.pages > 1:
        footer += f" · page {board.page + 1:,} of {board.pages:,}"
    buttons = paging(f"leaderboard:page:{board.period}:{asker_id}", board.page, board.pages)
    return Reply("\n".join([*lines, f"-# {footer}"]), buttons)


def _heading(period: Period, today: Day | None) -> str:
    match period:
        case Period.TODAY:
            return f"Daily #{today.number}" if today else "today"
        case Period.WEEK:
            return "this week"
        case Period.MONTH:
            return f"{today.date:%B %Y}" if today else "this month"
        case Period.ALL:
            return "all time"
        case Period.STREAK:
            return "streaks"


def _row(row: Standing, unit: str, is_own: bool) -> str:
    text = f"{name(row.name)} · {counted(row.score, unit)}"
    return f"`{row.rank}` **{text}**" if is_own else f"`{row.rank}` {text}"
