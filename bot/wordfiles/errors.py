"""Why a file cannot be read as a word list."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bot.errors import WordListError
from bot.wordfiles.report import Reason


class Fault(Enum):
    EMPTY_PATH = auto()
    EMPTY_FOLDER = auto()
    SYSTEM = auto()
    TOO_LARGE = auto()
    UNPACKS_TOO_LARGE = auto()
    TOO_MANY_ENTRIES = auto()
    TOO_MANY_WORDS = auto()
    MARKUP = auto()
    NOT_TEXT = auto()
    NOT_XLSX = auto()
    BAD_XLSX = auto()
    BAD_GZIP = auto()
    BAD_JSON = auto()
    DEEP_JSON = auto()
    EMPTY = auto()
    ONLY_A_HEADER = auto()
    NO_WORDS = auto()
    FEW_WORDS = auto()
    NO_WORD_COLUMN = auto()
    UNKNOWN_COLUMN = auto()
    UNKNOWN_SHEET = auto()
    UNKNOWN_ENCODING = auto()
    SEVERAL_COLUMNS = auto()
    SEVERAL_SHEETS = auto()
    SEVERAL_LISTS = auto()
    WORDS_ON_BOTH_SIDES = auto()
    SPACED_LINES = auto()


@dataclass(eq=False)
class UnreadableError(WordListError):
    """`text` is the offending part, and `choices` are option values that would make it readable.

    `number` is a limit, a line number or a count, depending on the fault.
    """

    fault: Fault
    text: str = ""
    choices: Sequence[str] = ()
    number: int = 0
    reason: Reason | None = None
    file_name: str | None = None
