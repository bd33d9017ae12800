"""What others may see of someone's game. None of it holds a word that they played."""

from bot.chat.markup import name, plain_headline
from bot.chat.reply import Reply
from bot.features.play.chat.board import give_up_answers, giving_up_warning, pair_line
from bot.features.play.chat.buttons import buttons_for, open_game
from bot.features.play.chat.wording import story_strip, title_lines
from bot.features.play.rules.game import Status
from bot.features.play.rules.moves import Turn
from bot.features.play.rules.view import BoardView
from bot.features.play.service.boards import Board
from bot.features.play.view.finish import par_and_hints
from bot.features.play.view.playing import mistake_line
from bot.locales import _, amounts, in_public, ngettext


def invitation(view: BoardView, player_name: str) -> Reply:
    """Offers a button in place of a board that a prefix command cannot show privately."""
    return _receipt(view, player_name, pair_line(view))


def guess_receipt(view: BoardView, turn: Turn | None, player_name: str, was_deleted: bool) -> Reply:
    """The answer to a guess by prefix."""
    lines = []
    if turn is None:
        lines.append(_("That game is over already."))
    elif view.finish:
        lines.append(view.finish.verdict)
    else:
        if mistake := turn.mistake:
            word = _("Word {position}", position=mistake.position)
            lines.append("⚠️ " + mistake_line(mistake, word, previous=_("the one before")))
        lines.append(ngettext("{n} step so far.", "{n} steps so far.", view.steps))
    if not was_deleted:
        lines.append(_("Everyone can read your message. Please delete it, and use `/guess`."))
    return _receipt(view, player_name, "\n".join(lines))


def hint_receipt(view: BoardView, player_name: str) -> Reply:
    if not view.play:
        return _too_late(view, player_name)
    ready = ngettext(
        "Your hint is on your board, which only you can see. You have used {n} hint.",
        "Your hint is on your board, which only you can see. You have used {n} hints.",
        view.hints,
    )
    if cost := view.play.hint_cost:
        ready += " " + ngettext("Each costs {n} point.", "Each costs {n} points.", cost)
    return _receipt(view, player_name, ready)


def undo_receipt(view: BoardView, player_name: str) -> Reply:
    if not view.play:
        return _too_late(view, player_name)
    left = ngettext("Undone. {n} step so far.", "Undone. {n} steps so far.", view.steps)
    return _receipt(view, player_name, left if view.steps else _("You are back at the start."))


def public_give_up_question(view: BoardView, player_name: str) -> Reply:
    if not view.play:
        return _too_late(view, player_name)
    question = _receipt(view, player_name, giving_up_warning(view.play))
    return Reply(question.text, give_up_answers(view))


@in_public()
def shared_result(board: Board, view: BoardView, player_name: str) -> Reply:
    game, shared = board.game, view.shared
    outcome = amounts.steps(game.steps) if game.status is Status.SOLVED else _("Gave up")
    pair = plain_headline(game.puzzle.start, game.puzzle.end, game.language)
    lines = [
        " · ".join(filter(None, [f"**{shared.title}**", shared.date, name(player_name)])),
        *(f"{title}\n{pair}" for title in title_lines(view.theme)),
        " · ".join([outcome, *par_and_hints(game), *shared.facts]),
    ]
    if board.review and (strip := story_strip(game, board.review)):
        lines.append(strip)
    return Reply("\n".join(lines), buttons_for(shared.actions))


def _too_late(view: BoardView, player_name: str) -> Reply:
    return _receipt(view, player_name, _("That game is over already."))


def _receipt(view: BoardView, player_name: str, news: str) -> Reply:
    return Reply(f"**{view.title}** · {name(player_name)}\n{news}", [open_game(view.game_id)])
