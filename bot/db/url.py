"""The address of a PostgreSQL database, which may hold a password."""

import re
from dataclasses import dataclass, field
from pathlib import Path

# libpq would take part of a mistyped password for a host or a port, and quote it in its error.
_HOST = r"(?:\[[\da-fA-F:.]+\]|[\w.%-]*)(?::\d*)?"
_PLACE = rf"{_HOST}(?:,{_HOST})*(?:/[^@?=]*)?"
_ESCAPED_AT = "%40"
_FORM = re.compile(
    rf"postgres(?:ql)?(?:\+\w+)?://(?P<rest>(?:[^@/?]*@)?(?P<place>{_PLACE})(?:\?[^@]*)?)"
)


@dataclass(frozen=True, slots=True)
class PostgresUrl:
    """A URL that prints without its user, password or options.

    >>> print(PostgresUrl.parse("postgres://ana:secret@db:5432/ladder?password=secret"))
    postgresql://db:5432/ladder
    """

    in_full: str = field(repr=False)
    place: str

    @classmethod
    def parse(cls, text: str) -> "PostgresUrl | None":
        found = _FORM.fullmatch(text.strip().strip("\"'"))
        if found is None or _ESCAPED_AT in found["place"].partition("/")[0]:
            return None
        return cls(f"postgresql://{found['rest']}", found["place"])

    def __str__(self) -> str:
        return f"postgresql://{self.place}"


# Where the data is: on PostgreSQL, or in a data folder with SQLite.
Location = PostgresUrl | Path
