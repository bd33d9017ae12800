"""Why a change to a server's words is refused."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.errors import InputError, UsageError, WordListError


class WordsFault(Enum):
    NOT_A_WORD = auto()
    SLUR = auto()
    TOO_MANY_RULINGS = auto()
    BAD_RULING = auto()
    RULED_BOTH_WAYS = auto()
    TOO_MANY_FILES = auto()
    NO_RULING = auto()
    NOTHING_TO_RESET = auto()
    CHANGED_DURING_RESET = auto()
    UPLOAD_IN_PROGRESS = auto()
    DOWNLOAD_TOO_SLOW = auto()
    CHANGED_DURING_UPLOAD = auto()


@dataclass(eq=False)
class WordsError(InputError):
    fault: WordsFault
    word: str = ""


class WordCountError(UsageError):
    """An admin named no word, or too many at once."""


class TooCostlyError(WordListError):
    """Reading an upload took more time or memory than it is allowed."""
