"""What the page shows of a game that is over."""

from bot.engine.route_map import RouteMap
from bot.features.play.chat.wording import clean_solve
from bot.features.play.rules.game import Mode, Status, points
from bot.features.play.service.boards import Board
from bot.features.webboard.rules import Visitor
from bot.features.webboard.web import wording
from bot.features.webboard.web.additions import Figure, PageAdditions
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
    is_beaten = game.status is Status.GAVE_UP or (not is_closed and game.steps > game.puzzle.par)
    return {
        "status": "closed" if is_closed else game.status,
        "heading": closed_notice if is_closed else wording.heading(game),
        "summary": None if is_closed else wording.summary(game),
        "notes": notes,
        "marks": review.marks if review else (),
        "lesson": wording.lesson(review) if review else None,
        "best": board.answer if is_beaten else None,
        "figures": [] if is_closed else [*_figures(board), *additions.figures],
        "tables": additions.tables,
        "ladders": additions.ladders,
    }


def _figures(board: Board) -> list[Figure]:
    game = board.game
    if not game.ranked_in or game.is_voided:
        return []
    return [Figure(points(game), ngettext("point", "points", points(game)))]


def what_next(board: Board, visitor: Visitor) -> list[dict[str, object]]:
    """Each choice holds the body of the request that opens it."""
    game, choices = board.game, []
    if (previous := board.previous_game) and previous.daily:
        number = previous.daily.day.number
        label = _("Back to Daily #{number}", number=number)
        choices.append(_choice(label, _("It still counts"), mode="daily", number=number))
    if visitor.player and not board.is_todays:
        choices.append(_choice(_("Today's puzzle"), _("The daily, which counts"), mode="daily"))
    if game.mode is Mode.PRACTICE:
        shape = {"length": len(game.puzzle.start), "par": game.puzzle.par}
        choices.append(_choice(_("Another"), _("One like this"), mode="practice", **shape))
    else:
        choices.append(_choice(_("Practice"), _("A fresh puzzle, for fun"), mode="practice"))
    if visitor.player and (missed := board.missed):
        label = _("Archive #{number}", number=missed)
        choices.append(_choice(label, _("A daily that you missed"), mode="archive", number=missed))
    return choices


def _choice(label: str, detail: str, **request: object) -> dict[str, object]:
    return {"label": label, "detail": detail, "request": request}


def map_view(found: RouteMap) -> dict[str, object]:
    if found.shown < found.count:
        title = _("{shown:,} of the {count:,} ladders at par", shown=found.shown, count=found.count)
    else:
        title = ngettext("The only ladder at par", "All {n} ladders at par", found.count)
    return {"title": title, "layers": found.layers, "steps": [sorted(s) for s in found.steps]}
