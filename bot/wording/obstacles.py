"""Saying why there is no ladder."""

from bot.engine.solver import Cause, Obstacle
from bot.locales import _, ngettext
from bot.sources.languages import shown
from bot.wording.style import Quote


def why_no_ladder(obstacle: Obstacle, in_quotes: Quote) -> str:
    def quote(word: str) -> str:
        return in_quotes(shown(word, obstacle.language))

    query, word = obstacle.query, quote(obstacle.word)
    names = {
        "start": quote(query.start),
        "end": quote(query.end),
        "reason": _reason(obstacle, word, quote),
    }
    if obstacle.cause is not Cause.OPTIONS:
        return _("No ladder from {start} to {end}: {reason}.", **names)
    if not query.avoid:
        return _("No ladder from {start} to {end}: with everyday words only, {reason}.", **names)
    if not query.everyday:
        return _("No ladder from {start} to {end}: without the words to avoid, {reason}.", **names)
    return _(
        "No ladder from {start} to {end}: with everyday words only and without the words to "
        "avoid, {reason}.",
        **names,
    )


def _reason(obstacle: Obstacle, word: str, quote: Quote) -> str:
    if obstacle.cause is Cause.STOP_AVOIDED:
        return _("{word} has to be in it, but is also a word to avoid", word=word)
    if obstacle.cause is Cause.WORD_REPEATED:
        return _("every way through {word} would use a word twice", word=word)
    if obstacle.island_size == 1:
        return _("{word} has no neighbors", word=word)
    return ngettext(
        "{word} is in a group of {n} word with no link to {other}",
        "{word} is in a group of {n} words with no link to {other}",
        obstacle.island_size,
        word=word,
        other=quote(obstacle.cut_off_from),
    )
