"""Why a file cannot be read as a word list."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from bot.errors import WordListError
from bot.wordfiles.report import Reason

Fault = Enum(
    "Fault",
    """
    EMPTY_PATH EMPTY_FOLDER SYSTEM TOO_LARGE UNPACKS_TOO_LARGE TOO_MANY_ENTRIES TOO_MANY_WORDS
    PICTURE PDF OLD_OFFICE ARCHIVE RICH_TEXT MARKUP NOT_TEXT NOT_XLSX BAD_XLSX BAD_GZIP BAD_JSON
    DEEP_JSON EMPTY ONLY_A_HEADER NO_WORDS FEW_WORDS NO_WORD_COLUMN UNKNOWN_COLUMN UNKNOWN_SHEET
    UNKNOWN_ENCODING SEVERAL_COLUMNS SEVERAL_SHEETS SEVERAL_LISTS WORDS_ON_BOTH_SIDES SPACED_LINES
    """,
)


@dataclass(eq=False)
class UnreadableError(WordListError):
    """`text` is at fault, `choices` would settle it, and `number` is a limit, line or count."""

    fault: Fault
    text: str = ""
    choices: Sequence[str] = ()
    number: int = 0
    reason: Reason | None = None
    file_name: str | None = None
