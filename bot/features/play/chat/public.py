"""What others may see of someone's game. None of it holds a word that they played."""

from bot.chat.markup import name
from bot.chat.reply import Reply
from bot.features.play.chat.board import BoardAdditions, give_up_answers, giving_up_warning
from bot.features.play.chat.buttons import open_game, play_daily
from bot.features.play.chat.wording import (
    game_name,
    mistake_line,
    puzzle_line,
    story_strip,
    verdict,
)
from bot.features.play.rules.game import COST_OF_HINT, Game, Status
from bot.features.play.service.boards import Board
from bot.locales import _, amounts, ngettext


def invitation(game: Game, player_name: str) -> Reply:
    """Offers a button in place of a board that a prefix command cannot show privately."""
    return Reply(f"{_title(game, player_name)}\n{puzzle_line(game.puzzle)}", [open_game(game.id)])


def guess_receipt(
    board: Board, additions: BoardAdditions, player_name: str, was_deleted: bool
) -> Reply:
    """The answer to a guess by prefix."""
    game, turn = board.game, board.turn
    lines = [_title(game, player_name)]
    if turn is None:
        lines.append(_("That game is over already."))
    elif game.status is Status.SOLVED:
        lines.append(additions.verdict or verdict(game))
    else:
        if mistake := turn.mistake:
            word = _("Word {position}", position=mistake.position)
            lines.append(mistake_line(mistake, word, previous=_("the one before")))
        lines.append(ngettext("{n} step so far.", "{n} steps so far.", game.steps))
    if not was_deleted:
        lines.append(_("Everyone can read your message. Please delete it, and use `/guess`."))
    return Reply("\n".join(lines), [open_game(game.id)])


def hint_receipt(board: Board, player_name: str) -> Reply:
    ready = ngettext(
        "Your hint is on your board, which only you can see. You have used {n} hint.",
        "Your hint is on your board, which only you can see. You have used {n} hints.",
        board.game.hints,
    )
    if board.game.ranked_in:
        ready += " " + ngettext("Each costs {n} point.", "Each costs {n} points.", COST_OF_HINT)
    return _receipt(board, player_name, ready)


def undo_receipt(board: Board, player_name: str) -> Reply:
    if not board.game.steps:
        return _receipt(board, player_name, _("You are back at the start."))
    left = ngettext("Undone. {n} step so far.", "Undone. {n} steps so far.", board.game.steps)
    return _receipt(board, player_name, left)


def public_give_up_question(board: Board, additions: BoardAdditions, player_name: str) -> Reply:
    question = _receipt(board, player_name, giving_up_warning(board.game, additions))
    return Reply(question.text, give_up_answers(board.game)) if board.is_playable else question


def _receipt(board: Board, player_name: str, news: str) -> Reply:
    news = news if board.is_playable else _("That game is over already.")
    return Reply(f"{_title(board.game, player_name)}\n{news}", [open_game(board.game.id)])


def shared_result(board: Board, additions: BoardAdditions, player_name: str) -> Reply:
    game = board.game
    facts = [
        amounts.steps(game.steps) if game.status is Status.SOLVED else _("Gave up"),
        _("par {par}", par=game.puzzle.par),
        amounts.hints(game.hints) if game.hints else _("no hints"),
        *additions.shared_facts,
    ]
    title = f"{additions.title or game_name(game)} · {name(player_name)}"
    lines = [title, " · ".join(facts)]
    if board.review and (strip := story_strip(game, board.review)):
        lines.append(strip)
    daily = game.ranked_in
    buttons = [play_daily(daily.server_id, daily.day.number)] if daily else additions.shared_buttons
    return Reply("\n".join(lines), buttons)


def _title(game: Game, player_name: str) -> str:
    return f"{game_name(game)} · {name(player_name)}"
