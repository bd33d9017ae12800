"""What the page shows of a game that is over."""

from itertools import chain

from bot.features.hunts.rules import Catch, Hunt
from bot.features.hunts.wording import progress, prospects, verdict
from bot.features.play.rules.drawing import shape_like
from bot.features.play.rules.game import Mode, Status, points
from bot.features.play.service.boards import Board
from bot.features.play.wording import clean_solve
from bot.features.webboard.rules import Visitor
from bot.features.webboard.web import wording
from bot.features.webboard.web.additions import Choice, Figure, PageAdditions
from bot.locales import _, ngettext


def finish_view(board: Board, additions: PageAdditions) -> dict[str, object]:
    """A game that closed unfinished gets no review, since its puzzle is in the archive."""
    game, review = board.game, board.review
    is_closed = game.status is Status.PLAYING
    notes = [additions.outcome] if additions.outcome and not is_closed else []
    if game.has_star:
        notes.append(clean_solve())
    if game.is_voided:
        notes.append(_("An admin has voided this result, so it does not count."))
    closed_notice = additions.closed_notice or _("This puzzle has closed.")
    heading, is_a_win = wording.heading(game), game.status is Status.SOLVED
    if game.mode is Mode.HUNT and (hunt := board.extra(Hunt)):
        heading, is_a_win = verdict(hunt), hunt.catch is Catch.NEW
        notes += [] if hunt.is_on else [progress(hunt)]
    return {
        "status": "closed" if is_closed else game.status,
        "heading": closed_notice if is_closed else heading,
        "is_a_win": is_a_win,
        "summary": None if is_closed else wording.summary(game),
        "notes": notes,
        "marks": review.marks if review else (),
        "lesson": wording.lesson(review, game.language) if review else None,
        "best": board.answer if game.shows_answer else None,
        "figures": [] if is_closed else [*_figures(board), *additions.figures],
        "tables": additions.tables,
        "ladders": additions.ladders,
    }


def _figures(board: Board) -> list[Figure]:
    game = board.game
    if not game.ranked_in or game.is_voided:
        return []
    return [Figure(points(game), ngettext("point", "points", points(game)))]


def what_next(board: Board, visitor: Visitor, additions: PageAdditions) -> list[Choice]:
    game, choices = board.game, []
    if (previous := board.previous_game) and previous.daily:
        number = previous.daily.day.number
        label = _("Back to Daily #{number}", number=number)
        choices.append(_choice(label, _("It still counts"), mode="daily", number=number))
    if visitor.player and not board.is_todays:
        choices.append(_choice(_("Today's puzzle"), _("The daily, which counts"), mode="daily"))
    choices += additions.choices
    length, par = shape_like(game.puzzle)
    if game.has_clues:
        choices.append(_choice(_("Another"), _("One like this"), mode="clues", par=par or None))
    if game.mode is Mode.PRACTICE and not game.has_clues:
        shape = {"length": length, "par": par or None}
        choices.append(_choice(_("Another"), _("One like this"), mode="practice", **shape))
    else:
        choices.append(_choice(_("Practice"), _("A fresh puzzle, for fun"), mode="practice"))
    if not game.has_clues:
        choices.append(_choice(_("Clued ladder"), _("A clue for each rung"), mode="clues"))
    choices.append(_choice(_("Your own pair"), _("Choose the two words"), mode="pair"))
    if visitor.player and (missed := board.missed):
        label = _("Archive #{number}", number=missed)
        choices.append(_choice(label, _("A daily that you missed"), mode="archive", number=missed))
    return choices


def _choice(label: str, detail: str, **request: object) -> Choice:
    return Choice(label, detail, request)


def map_view(hunt: Hunt) -> dict[str, object]:
    assert hunt.map
    shown, count = hunt.map.shown, hunt.map.count
    if hunt.is_on:
        title = progress(hunt)
    elif shown < count:
        title = _("{shown:,} of the {count:,} ladders at par", shown=shown, count=count)
    else:
        title = ngettext("The only ladder at par", "All {n} ladders at par", count)
    return {
        "title": title,
        "layers": hunt.map.layers,
        "spellings": wording.spellings(chain(*hunt.map.layers), hunt.map.language),
        "steps": [sorted(steps) for steps in hunt.map.steps],
        "found": hunt.found if hunt.is_on or len(hunt.found) > 1 else (),
        "can_hunt": hunt.is_on,
        "prospects": prospects(hunt),
        "result_game": hunt.result_game_id,
    }
