"""What a reading is told."""

from dataclasses import dataclass

from bot.engine.limits import LOCAL, MEGABYTE, Limits
from bot.errors import WordListError

# Values of the column option that name no column.
EVERY_CELL, WHOLE_LINES, KEYS = "all", "lines", "keys"


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """The first three settle an ambiguous file. `spelling` is how the asker would type one."""

    column: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    limits: Limits = LOCAL
    spelling: str = "--{} {}"

    def spell(self, option: str, value: object) -> str:
        text = str(value)
        needs_quotes = " " in text and "'" not in self.spelling
        return self.spelling.format(option, f"'{text}'" if needs_quotes else text)

    def asks_for(self, column: str) -> bool:
        return self.column is not None and self.column.strip().lower() == column.strip().lower()

    @property
    def names_no_column(self) -> bool:
        return self.asks_for(EVERY_CELL) or self.asks_for(WHOLE_LINES)

    def check_size(self, size: int, unpacked: bool = False) -> None:
        if size > self.limits.size:
            it = "it unpacks to" if unpacked else "it is"
            raise WordListError(f"{it} more than {self.limits.size // MEGABYTE} MB, the limit.")

    def check_entries(self, entries: int) -> None:
        if entries > self.limits.entries:
            raise WordListError(
                f"it has over {self.limits.entries:,} entries, "
                f"and the limit is {self.limits.words:,} words."
            )
