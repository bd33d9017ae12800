"""What a challenge adds to the web board."""

from bot.features.challenges.rules import ChallengeView
from bot.features.challenges.wording import cost_of_giving_up, finishers, result, why_unranked
from bot.features.play.rules.game import Mode
from bot.features.play.service.boards import Board
from bot.features.webboard.web.additions import PageAdditions, Table, TableRow
from bot.locales import _


async def add_challenge_to_page(board: Board, additions: PageAdditions) -> None:
    if board.game.mode is Mode.CHALLENGE:
        additions.cost_of_giving_up = cost_of_giving_up()
    view = board.extra(ChallengeView)
    if view and not view.challenge.ranks(board.game.user_id):
        additions.outcome = why_unranked()
    if view and view.entries:
        user_id = board.game.user_id
        rows = [
            TableRow(entry.rank, entry.name, result(entry), entry.user_id == user_id)
            for entry in view.entries
        ]
        additions.tables.append(Table(_("Standings"), rows, finishers(view)))
