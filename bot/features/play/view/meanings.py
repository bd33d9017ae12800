"""What the rare words on a board or a map mean."""

from collections.abc import Iterable, Set
from functools import lru_cache

from bot.engine.words import mentions
from bot.features.play.rules.view import Markup
from bot.features.play.service.boards import Board
from bot.locales import _
from bot.sources.languages import built_in
from bot.sources.meanings import meaning_of

WORDS_REMEMBERED = 5000


def words_to_explain(board: Board) -> list[str]:
    """The words that the board names, those that are newest to the player first."""
    game, hint = board.game, board.hint
    if board.is_playable:
        return [hint.next_word] if hint and hint.stage == 2 else []
    if board.review is None:
        return []
    better = [board.review.first_slip.better] if board.review.first_slip else []
    return [*better, *(board.answer if game.shows_answer else ()), *game.ladder]


def meaning_lines(
    words: Iterable[str], language: str, blocked: Set[str], markup: Markup
) -> dict[str, str]:
    """Gives a line for each rare word whose meaning has no blocked word. Call it in a thread."""
    return {
        word: _("{word}: {meaning}", word=markup.word(word, language), meaning=markup.text(meaning))
        for word in words
        if (meaning := _meaning_if_rare(word, language)) and not mentions(meaning, blocked)
    }


@lru_cache(WORDS_REMEMBERED)
def _meaning_if_rare(word: str, language: str) -> str | None:
    """Finding a meaning scans a file's text, and every finisher asks about the same words."""
    meaning = meaning_of(word, language)
    return meaning if meaning and not built_in(language).is_everyday(word) else None
