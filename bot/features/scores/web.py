"""What scores add to the web board's finish: the streak, and the day's standings."""

from bot.features.play.service.boards import Board
from bot.features.play.wording import stars_suffix
from bot.features.scores.rules.leaderboards import Period
from bot.features.scores.rules.moderation import Ban
from bot.features.scores.rules.streaks import Streak
from bot.features.scores.service.standings import Leaderboard, StandingsService
from bot.features.scores.wording import ban_notice
from bot.features.webboard.web.additions import Figure, PageAdditions, Table, TableRow
from bot.locales import _, amounts, ngettext

ROWS_SHOWN = 5


async def add_scores_to_page(
    standings: StandingsService, board: Board, additions: PageAdditions
) -> None:
    game, streak = board.game, board.extra(Streak)
    if not (game.ranked_in and streak):
        return
    if board.extra(Ban):
        additions.outcome = ban_notice()
    if not board.previous_game:  # Finishing that game may still change the streak.
        label = ngettext("day streak", "day streak", streak.length)
        additions.figures.append(Figure(streak.length, label))
    if board.is_todays:
        today = await standings.page(game.ranked_in.server_id, game.user_id, Period.TODAY)
        if today.rows:
            additions.tables.append(_table(today))


def _table(today: Leaderboard) -> Table:
    shown = [*today.rows[:ROWS_SHOWN]]
    if today.own and today.own not in shown:
        shown.append(today.own)
    rows = [
        TableRow(
            row.rank,
            row.name,
            amounts.short_points(row.score) + stars_suffix(row.stars),
            is_own=row == today.own,
        )
        for row in shown
    ]
    footer = ngettext("{n} player has finished", "{n} players have finished", today.players)
    return Table(_("Today's standings"), rows, footer)
