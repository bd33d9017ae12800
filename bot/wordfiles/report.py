"""The choices that were made in reading a file, and the entries that were left out."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, auto

from bot.engine.words import LONGEST_QUOTE

EXAMPLES = 3


class Note(Enum):
    GUESSED_ENCODING = auto()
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
    accented: list[bytes] = field(default_factory=list)  # Words to check a guessed encoding by.

    def skip(self, reason: Reason, *entries: str) -> None:
        for entry in entries:
            self.skipped[reason] += 1
            if self.skipped[reason] <= EXAMPLES:
                self.examples.setdefault(reason, []).append(entry.strip()[: LONGEST_QUOTE + 1])
