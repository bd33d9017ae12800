"""An admin's word on a word: allowed or blocked."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.engine.familiarity import COMMONEST_LEVEL, Levels
from bot.engine.limits import UPLOAD
from bot.engine.tokens import split_words
from bot.engine.words import is_plain_word
from bot.errors import InputError, UsageError

MOST_RULINGS = 2000
MOST_AT_ONCE = 20


@dataclass(frozen=True, slots=True)
class Rulings:
    allowed: frozenset[str] = frozenset()
    blocked: frozenset[str] = frozenset()

    def __len__(self) -> int:
        return len(self.allowed) + len(self.blocked)

    def apply(self, load: Callable[[int], Levels], length: int) -> Levels:
        """A word that was allowed joins the least familiar ones."""
        levels = load(length)
        rarest = max(levels.values(), default=COMMONEST_LEVEL)
        amended = {word: rarest for word in self.allowed if len(word) == length} | dict(levels)
        for word in self.blocked:
            amended.pop(word, None)
        return amended

    def on(self, words: list[str]) -> "Rulings":
        """Those on these words, each of which must have one."""
        for word in words:
            if word not in self.allowed and word not in self.blocked:
                raise InputError(
                    "{} has been neither allowed nor blocked here. "
                    "`/words reset` with no word resets everything.",
                    word,
                )
        return Rulings(self.allowed & {*words}, self.blocked & {*words})

    def check_room(self, words: list[str]) -> None:
        if len(self.allowed.union(self.blocked, words)) > MOST_RULINGS:
            raise InputError(
                f"A server can allow or block up to {MOST_RULINGS:,} words. "
                "For more, upload a list of your own."
            )


def words_to_rule_on(text: str) -> list[str]:
    """
    >>> words_to_rule_on("Año, zoot año")
    ['año', 'zoot']
    """
    words = list(dict.fromkeys(split_words(text)))
    if not 1 <= len(words) <= MOST_AT_ONCE:
        raise UsageError(f"I need a word, or up to {MOST_AT_ONCE}.")
    for word in words:
        if not is_plain_word(word) or len(word) > UPLOAD.letters:
            raise InputError(f"{{}} is not a word of up to {UPLOAD.letters} letters alone.", word)
    return words


def check_fit_for_built_in(words: list[str], slurs: frozenset[str]) -> None:
    if not slurs.isdisjoint(words):
        raise InputError(
            "That is a slur in English, so it cannot join the built-in words. "
            "With a list of your own, it can be allowed."
        )
