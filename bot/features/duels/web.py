"""What a duel adds to the web board."""

from bot.features.duels.rules import DuelStatus
from bot.features.duels.service import DuelView
from bot.features.play.service.boards import Board
from bot.features.webboard.web.additions import OtherLadder, PageAdditions
from bot.locales import _


async def add_duel_to_page(board: Board, additions: PageAdditions) -> None:
    if not (view := board.extra(DuelView)):
        return
    rivals = [each for each in view.duelists if each.game.id != board.game.id]
    rival = rivals[0].name if rivals else _("A former player")
    additions.title = _("Duel against {rival}", rival=rival)
    additions.closed_notice = _("This duel has lapsed.")
    additions.cost_of_giving_up = _("You lose, unless your opponent gives up too.")
    additions.outcome = _outcome(view, board.game.user_id, rival)
    if view.status is DuelStatus.DONE:  # Until then, the rival's words are secret.
        additions.closed_notice = _("Time ran out, so {rival} wins.", rival=rival)
        additions.ladders += [
            OtherLadder(_("The ladder of {rival}", rival=rival), each.game.ladder)
            for each in rivals
            if not each.played_quiet_word
        ]


def _outcome(view: DuelView, user_id: int, rival: str) -> str:
    if view.status is DuelStatus.LAPSED:
        return _("{rival} did not finish in time.", rival=rival)
    if view.status is not DuelStatus.DONE:
        return _("Waiting for {rival}. I will post the result.", rival=rival)
    if view.duel.winner_id is None:
        return _("The duel is a draw.")
    if view.duel.winner_id == user_id:
        return _("You win the duel!")
    return _("{rival} wins the duel.", rival=rival)
