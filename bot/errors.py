"""Mistakes in someone's input.

An error holds facts as fields. The front end that catches it turns them into a message.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar


class InputError(ValueError):
    """A mistake that is shown to whoever made it, and never logged as a fault.

    Only a front end may raise it with a sentence.
    """


class UsageError(InputError):
    """A mistake in a command's arguments, after which the command's usage is worth showing."""


class LibraryError(InputError):
    """An error that the library's callers can catch.

    `bot.library` sets `describe`, so that `str()` gives an English message.
    """

    describe: ClassVar[Callable[["LibraryError"], str]] = ValueError.__str__

    def __str__(self) -> str:
        return self.describe()


class WordListError(LibraryError):
    """A word list could not be read, or is beyond a limit."""


class UnknownWordError(LibraryError):
    """`word` is not in the list. `suggestions` holds the nearest words that are.

    `lengths` are those of the list's words, if `word` is shorter or longer than them all.
    """

    def __init__(
        self,
        word: str,
        suggestions: Sequence[str] = (),
        lengths: Sequence[int] = (),
        is_blocked: bool = False,
    ) -> None:
        super().__init__(word, suggestions, lengths, is_blocked)
        self.word = word
        self.suggestions = list(suggestions)
        self.lengths = lengths
        self.is_blocked = is_blocked


@dataclass(eq=False)
class LengthMismatchError(LibraryError):
    """The words differ in length, and steps may not add or drop letters."""

    first: str
    second: str


class Limit(Enum):
    LINKS = auto()
    BRANCHES = auto()
    STEPS = auto()


@dataclass(eq=False)
class LimitError(WordListError):
    """A list is too dense to index, or a ladder too long to rank.

    For links, `found` is their number among the words of `length` letters, or among all words.
    """

    limit: Limit
    most: int
    found: int = 0
    length: int | None = None


class QueryFault(Enum):
    NEEDS_TWO_WORDS = auto()
    OPTIONS_FIRST = auto()
    UNKNOWN_OPTION = auto()
    EXTRA_WORD = auto()
    NOTHING_TO_AVOID = auto()
    NO_WORD = auto()
    SEVERAL_WORDS = auto()


@dataclass(eq=False)
class QueryError(LibraryError, UsageError):
    """Typed `text` does not make a query. `argument` names the part that needs one word."""

    fault: QueryFault
    text: str = ""
    argument: str = ""


@dataclass(eq=False)
class NoPuzzleError(LibraryError):
    """A list has only `found` fair puzzles of this length and par.

    `on_offer` maps each par that has any puzzles to their number.
    """

    length: int
    par: int | None
    found: int
    on_offer: dict[int, int]
