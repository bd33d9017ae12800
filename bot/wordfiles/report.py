"""The choices that were made in reading a file, and the entries that were left out."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum

from bot.engine.words import LONGEST_QUOTE

EXAMPLES = 3
Note = Enum(
    "Note",
    "GUESSED_ENCODING MENDED_ACCENTS SHEET PART KEYS COLUMN EVERY_CELL FIRST_WORDS STEMS_ONLY "
    "KEPT_FIRST_LINE UNUSED_NUMBERS RANKED",
)
Reason = Enum("Reason", "DIGIT SPACE PUNCTUATION DAMAGED LONG BLANK DUPLICATE TITLE COMMENT CODE")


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
