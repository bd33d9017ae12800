"""What the crowd adds to the finish of a daily."""

from bot.custom_ids import CustomId
from bot.features.crowd.rules import SMALLEST_CROWD, Crowd, face_up_only
from bot.features.crowd.service import CrowdService
from bot.features.crowd.wording import amount, findings
from bot.features.hunts.rules import is_climb
from bot.features.play.rules.game import Game
from bot.features.play.rules.view import Action, BoardView, CrowdView, Markup, StepShare
from bot.features.play.service.boards import Board
from bot.locales import _, ngettext

SHOW_CROWD = CustomId("crowd:show", game=int)


async def add_crowd(crowds: CrowdService, board: Board, view: BoardView) -> None:
    game = board.game
    if (crowd := await crowds.of(game)) is None:
        return
    view.actions.append(Action(_("Crowd"), SHOW_CROWD.of(game.id)))
    if is_climb(game):  # Its finish leads with the hunt's map.
        return
    has_crowd = crowd.players >= SMALLEST_CROWD
    if view.markup.is_compact:  # A message is kept short, since the button has the rest.
        view.crowd = crowd_view(face_up_only(crowd), game, view.markup) if has_crowd else None
    elif has_crowd or crowd.is_first:
        view.crowd = crowd_view(crowd, game, view.markup)


def crowd_view(crowd: Crowd, game: Game, markup: Markup) -> CrowdView:
    title = _("Routes in this server") if game.daily else _("Routes around the world")
    players = crowd.players
    if crowd.is_first:
        return CrowdView(
            title, _("You are the first to finish. Come back to see the others' steps.")
        )
    if players < SMALLEST_CROWD:
        return CrowdView(title, _("Not enough players have finished to compare routes."))
    if not crowd.own_steps:
        caption = ngettext("{n} player has finished.", "{n} players have finished.", players)
    else:
        caption = ngettext(
            "{n} player has finished. How many took each of your steps:",
            "{n} players have finished. How many took each of your steps:",
            players,
        )
    steps = [StepShare(amount(some, players), some / players) for some in crowd.own_steps]
    return CrowdView(title, caption, steps, findings(crowd, game.ladder, game.language, markup))
