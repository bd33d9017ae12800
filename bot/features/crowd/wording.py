"""The crowd in sentences, for a finish and for the recap."""

from bot.engine.words import ARROW
from bot.features.crowd.rules import Crowd, Taken, is_face_down, is_own
from bot.features.play.rules.game import Ladder
from bot.features.play.rules.view import Markup
from bot.locales import _, grouped, percentage

FEWEST_FOR_PERCENTAGES = 20


def amount(some: int, players: int) -> str:
    """A count among few players, and otherwise a share, which is 0% or 100% only if exactly so.

    >>> amount(3, 7), amount(1, 900), amount(899, 900), amount(900, 900)
    ('3', '1%', '99%', '100%')
    """
    if players < FEWEST_FOR_PERCENTAGES:
        return grouped(some)
    share = some / players
    return percentage(share if some in (0, players) else min(max(share, 0.01), 0.99))


def share(some: int, players: int) -> str:
    if players < FEWEST_FOR_PERCENTAGES:
        return _("{some} of {players}", some=some, players=players)
    return amount(some, players)


def findings(crowd: Crowd, own: Ladder, language: str, markup: Markup) -> list[str]:
    """Tells the commonest route, and the turn that caught most people."""
    lines = []
    if route := crowd.route:
        took = share(route.players, crowd.players)
        if is_own(route, own):
            lines.append(_("You took the most common route ({share}).", share=took))
        else:
            ladder = _route(route, language, markup)
            lines.append(_("Most common route ({share}): {ladder}.", share=took, ladder=ladder))
    if turn := crowd.turn:
        lines.append(_turn_line(turn, crowd.players, language, markup))
    return lines


def recap_line(crowd: Crowd, best: Ladder, language: str, markup: Markup) -> str | None:
    """It follows the line that shows the `best` ladder."""
    sentences = findings(crowd, (), language, markup)
    if crowd.route and crowd.route.words == best:
        took = share(crowd.route.players, crowd.players)
        sentences[0] = _("That was the most common route ({share}).", share=took)
    return "👥 " + " ".join(sentences) if sentences else None


def _turn_line(turn: Taken, players: int, language: str, markup: Markup) -> str:
    caught = share(turn.players, players)
    if is_face_down(turn):
        return _(
            "The most common wrong turn ({share}) is hidden until your route hunt ends.",
            share=caught,
        )
    step = _words(turn, language, markup).replace(" ", "\xa0")  # It stays on one line.
    return _("Most common wrong turn ({share}): {step}.", share=caught, step=step)


def _route(route: Taken, language: str, markup: Markup) -> str:
    if is_face_down(route):  # It has no changed letters to mark.
        return _words(route, language, markup)
    return markup.ladder(route.words, language)


def _words(taken: Taken, language: str, markup: Markup) -> str:
    return ARROW.join(markup.word(word, language) for word in taken.words)
