"""The wording of a game that is over, and what to play next."""

from collections.abc import Mapping
from dataclasses import replace

from bot.features.play import actions
from bot.features.play.rules.coach import Review
from bot.features.play.rules.drawing import shape_like
from bot.features.play.rules.game import Game, Status, points
from bot.features.play.rules.modes import PRACTICE
from bot.features.play.rules.view import Action, Finish, Markup
from bot.features.play.service.boards import Board
from bot.locales import N_, _, amounts

# The key is (took hints, is scored).
_SOLVED = {
    (False, False): N_("🎉 Solved in {steps}, {against_par}."),
    (False, True): N_("🎉 Solved in {steps}, {against_par}: {points}."),
    (True, False): N_("🎉 Solved in {steps}, {against_par}, with {hints}."),
    (True, True): N_("🎉 Solved in {steps}, {against_par}, with {hints}: {points}."),
}


def finish_of(board: Board, markup: Markup, meanings: Mapping[str, str]) -> Finish:
    game, review = board.game, board.review
    if game.status is Status.PLAYING:  # It gets no review, since its puzzle can be played again.
        closed = _("This puzzle has closed.")
        return Finish(closed, closed, is_a_win=False)
    return Finish(
        heading=_heading(game),
        verdict=_verdict(game, markup),
        is_a_win=game.status is Status.SOLVED,
        summary=" · ".join([amounts.steps(game.steps), *par_and_hints(game)]),
        marks=review.marks if review else (),
        lesson=_lesson(review, game.language, markup) if review else None,
        answer=board.answer if game.shows_answer else None,
        meanings=[*meanings.values()],
        can_share=game.is_shareable,
    )


def notes_on_result(game: Game) -> list[str]:
    if game.is_voided:
        return [_("An admin has voided this result, so it does not count.")]
    return [_("⭐ A clean solve: no hint and no undo.")] if game.has_star else []


def par_and_hints(game: Game) -> list[str]:
    hints = amounts.hints(game.hints) if game.hints else _("no hints")
    return [_("par {par}", par=game.puzzle.par), hints]


def next_games(board: Board) -> list[Action]:
    game, offers = board.game, []
    length, par = shape_like(game.puzzle)
    is_practice = game.mode.key == PRACTICE
    if not board.has_finished_today:
        offers.append(actions.todays_daily(game.daily.server_id if game.daily else None))
    if game.has_clues:
        offers.append(actions.clued(_("Another"), _("One like this"), par))
    if is_practice and not game.has_clues:
        offers.append(actions.practice(_("Another"), _("One like this"), length, par))
    else:
        offers.append(actions.practice(_("Practice"), _("A fresh puzzle, for fun")))
    if not game.has_clues:
        clued = actions.clued(_("With clues"), _("A clue for each word"))
        offers.append(clued if is_practice else replace(clued, button_id=None))
    offers.append(actions.own_pair())
    if game.server_id and board.missed:
        offers.append(actions.archive(game.server_id, board.missed))
    return offers


def _heading(game: Game) -> str:
    if game.status is Status.GAVE_UP:
        return _("You gave up")
    if game.steps != game.puzzle.par:
        return _("Solved, {against_par}", against_par=_against_par(game))
    return _("A perfect climb") if game.has_star else _("Solved at par")


def _verdict(game: Game, markup: Markup) -> str:
    """It names no word, so others may see it."""
    is_scored = game.ranked_in is not None and not game.is_voided
    score = markup.strong(amounts.points(points(game)))
    if game.status is Status.GAVE_UP:
        return _("You gave up: {points}.", points=score) if is_scored else _("You gave up.")
    return _(
        _SOLVED[bool(game.hints), is_scored],
        steps=amounts.steps(game.steps),
        against_par=_against_par(game),
        hints=amounts.hints(game.hints),
        points=score,
    )


def _against_par(game: Game) -> str:
    if game.over_par:
        return _("{over} over par", over=game.over_par)
    under = game.puzzle.par - game.steps
    return _("{under} under par", under=under) if under else _("at par")


def _lesson(review: Review, language: str, markup: Markup) -> str | None:
    if slip := review.first_slip:
        return _(
            "At step {step}, {better} was better than {played}.",
            step=slip.step,
            better=markup.word(slip.better, language),
            played=markup.word(slip.played, language),
        )
    return _("Each step brought you closer.") if review.marks and review.is_flawless else None
