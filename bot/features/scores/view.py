"""What scores add to the finish of a daily: the streak, and the day's standings."""

from bot.custom_ids import CustomId
from bot.features.play.rules.view import Action, BoardView, Markup, Table, TableRow
from bot.features.play.service.boards import Board
from bot.features.scores.service.standings import Leaderboard, StandingsService
from bot.features.scores.wording import ban_notice, score_text, streak_figure, tie_lines
from bot.locales import _, in_public, ngettext

SHOW_LEADERBOARD = CustomId("leaderboard:show", server=int)
ROWS_SHOWN = 5


async def add_scores(standings: StandingsService, board: Board, view: BoardView) -> None:
    if not (daily := board.game.ranked_in):
        return
    server_id, user_id = daily.server_id, board.game.user_id
    view.actions.append(Action(_("Leaderboard"), SHOW_LEADERBOARD.of(server_id)))
    if not view.is_finished:
        return
    with_table = board.is_todays and not view.markup.is_compact
    streak, is_banned, today = await standings.after_finish(server_id, user_id, with_table)
    if is_banned:
        view.notes.append(ban_notice())
    if not board.previous_game:  # Finishing that game may still change the streak.
        view.figures.append(streak_figure(streak))
    if board.is_todays and streak.length:
        with in_public():
            view.shared.facts.append(_("streak {length}", length=streak.length))
    if today and today.rows:
        view.tables.append(_todays_table(today, view.markup))


def table_rows(board: Leaderboard, most: int, markup: Markup) -> list[TableRow]:
    """The first rows, and the reader's own wherever it is."""
    shown = [*board.rows[:most]]
    if board.own and board.own not in shown:
        shown = sorted([*shown, board.own], key=lambda row: row.rank)
    return [
        TableRow(row.rank, markup.name(row.name), score_text(board.period, row), row == board.own)
        for row in shown
    ]


def _todays_table(today: Leaderboard, markup: Markup) -> Table:
    rows = table_rows(today, ROWS_SHOWN, markup)
    finished = ngettext("{n} player has finished", "{n} players have finished", today.players)
    return Table(_("Today's standings"), rows, " · ".join([finished, *tie_lines(today)]))
