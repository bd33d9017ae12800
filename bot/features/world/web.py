"""What the world daily adds to the web board."""

from bot.features.play.service.boards import Board
from bot.features.webboard.web.additions import Choice, Figure, PageAdditions, Table, TableRow
from bot.features.world.rules import WorldView
from bot.features.world.wording import comparison, cost_of_giving_up, figures, world_name
from bot.locales import _, ngettext
from bot.locales.dates import short_date


async def add_world_to_page(board: Board, additions: PageAdditions) -> None:
    view = board.extra(WorldView)
    if view is None or not view.is_todays:
        additions.choices.append(
            Choice(_("World daily"), _("The same for everyone"), {"mode": "world"})
        )
    if view is None:
        return
    additions.title = f"{world_name(view)} · {short_date(view.day.date)}"
    additions.cost_of_giving_up = cost_of_giving_up()
    additions.next_puzzle_at = view.day.ends_at if view.is_todays else None
    if view.streak:
        label = ngettext("day streak", "day streak", view.streak.length)
        additions.figures.append(Figure(view.streak.length, label))
    if view.tally:
        rows = [TableRow(None, *figure) for figure in figures(board.game, view.tally)]
        additions.tables.append(
            Table(_("How the world did"), rows, comparison(board.game, view.tally))
        )
