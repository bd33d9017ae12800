"""What the reader is told about a file."""

from dataclasses import dataclass

from bot.engine.limits import LOCAL, Limits
from bot.wordfiles.errors import Fault, UnreadableError

# Values of the column option that name no column.
EVERY_CELL, WHOLE_LINES, KEYS = "all", "lines", "keys"


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """`column`, `encoding` and `sheet` say how to read an ambiguous file."""

    column: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    limits: Limits = LOCAL

    def asks_for(self, *columns: str) -> bool:
        wanted = (self.column or "").strip().lower()
        return bool(wanted) and any(wanted == column.strip().lower() for column in columns)

    def check_size(self, size: int, fault: Fault = Fault.TOO_LARGE) -> None:
        if size > self.limits.size:
            raise UnreadableError(fault, number=self.limits.size)

    def check_entries(self, entries: int) -> None:
        if entries > self.limits.entries:
            raise UnreadableError(Fault.TOO_MANY_ENTRIES, number=self.limits.words)
