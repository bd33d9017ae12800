"""Rulings: the words that an admin has allowed or blocked."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.engine.familiarity import COMMONEST_LEVEL, Levels
from bot.engine.limits import UPLOAD
from bot.engine.tokens import split_words
from bot.engine.words import is_plain_word
from bot.features.words.rules.errors import WordCountError, WordsError, WordsFault

MOST_RULINGS = 2000
MOST_AT_ONCE = 20
FEW_RULINGS = 100


@dataclass(frozen=True, slots=True)
class Rulings:
    allowed: frozenset[str] = frozenset()
    blocked: frozenset[str] = frozenset()

    def __len__(self) -> int:
        return len(self.allowed) + len(self.blocked)

    @property
    def are_few(self) -> bool:
        """Whether to patch a list's index and puzzles for them, instead of building those anew."""
        return len(self) <= FEW_RULINGS

    def respelled(self, spell: Callable[[str], str]) -> "Rulings":
        blocked = frozenset(map(spell, self.blocked))
        return Rulings(frozenset(map(spell, self.allowed)) - blocked, blocked)

    def of_length(self, length: int) -> "Rulings":
        allowed = frozenset(word for word in self.allowed if len(word) == length)
        return Rulings(allowed, frozenset(word for word in self.blocked if len(word) == length))

    def apply(self, load: Callable[[int], Levels], length: int) -> Levels:
        """Returns one length's words under these rulings. A new word gets the rarest level."""
        levels = load(length)
        rarest = max(levels.values(), default=COMMONEST_LEVEL)
        amended = {word: rarest for word in self.allowed if len(word) == length} | dict(levels)
        for word in self.blocked:
            amended.pop(word, None)
        return amended

    def on(self, words: list[str]) -> "Rulings":
        """The rulings on these words. Raises if one of them has none."""
        for word in words:
            if word not in self.allowed and word not in self.blocked:
                raise WordsError(WordsFault.NO_RULING, word)
        return Rulings(self.allowed & {*words}, self.blocked & {*words})

    def check_room(self, words: list[str]) -> None:
        if len(self.allowed.union(self.blocked, words)) > MOST_RULINGS:
            raise WordsError(WordsFault.TOO_MANY_RULINGS)


def words_to_rule_on(text: str) -> list[str]:
    """
    >>> words_to_rule_on("Año, zoot año")
    ['año', 'zoot']
    """
    words = list(dict.fromkeys(split_words(text)))
    if not 1 <= len(words) <= MOST_AT_ONCE:
        raise WordCountError
    for word in words:
        if not is_plain_word(word) or len(word) > UPLOAD.letters:
            raise WordsError(WordsFault.NOT_A_WORD, word)
    return words


def check_no_slurs(words: list[str], slurs: frozenset[str]) -> None:
    if not slurs.isdisjoint(words):
        raise WordsError(WordsFault.SLUR)
