"""What the reader says about a file: its choices and what it left out, or why it refuses."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from bot.engine.words import LONGEST_QUOTE
from bot.errors import WordListError

EXAMPLES = 3


class Note(Enum):
    GUESSED_ENCODING = auto()
    MENDED_ACCENTS = auto()
    SHEET = auto()
    PART = auto()
    KEYS = auto()
    COLUMN = auto()
    EVERY_CELL = auto()
    FIRST_WORDS = auto()
    STEMS_ONLY = auto()
    KEPT_FIRST_LINE = auto()
    UNUSED_NUMBERS = auto()
    RANKED = auto()


class Reason(Enum):
    DIGIT = auto()
    SPACE = auto()
    PUNCTUATION = auto()
    DAMAGED = auto()
    LONG = auto()
    BLANK = auto()
    DUPLICATE = auto()
    TITLE = auto()
    COMMENT = auto()
    CODE = auto()


@dataclass(slots=True)
class Report:
    """Each note has the name or text that it is about, or ''."""

    most_letters: int
    notes: dict[Note, str] = field(default_factory=dict)
    skipped: Counter[Reason] = field(default_factory=Counter)
    examples: dict[Reason, list[str]] = field(default_factory=dict)

    def skip(self, reason: Reason, *entries: str) -> None:
        for entry in entries:
            self.skipped[reason] += 1
            if self.skipped[reason] <= EXAMPLES:
                self.examples.setdefault(reason, []).append(entry.strip()[: LONGEST_QUOTE + 1])


class Fault(Enum):
    EMPTY_PATH = auto()
    EMPTY_FOLDER = auto()
    SYSTEM = auto()
    TOO_LARGE = auto()
    UNPACKS_TOO_LARGE = auto()
    TOO_MANY_ENTRIES = auto()
    TOO_MANY_WORDS = auto()
    PICTURE = auto()
    PDF = auto()
    OLD_OFFICE = auto()
    ARCHIVE = auto()
    RICH_TEXT = auto()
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
    """`text` is at fault, `choices` would settle it, and `number` is a limit, line or count."""

    fault: Fault
    text: str = ""
    choices: Sequence[str] = ()
    number: int = 0
    reason: Reason | None = None
    file_name: str | None = None
