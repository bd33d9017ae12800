"""The address of a PostgreSQL database, which may hold a password."""

import re
from dataclasses import dataclass, field
from pathlib import Path

# libpq would take part of a password with a bare @ or / for a host, and quote it in its error.
_FORM = re.compile(r"postgres(?:ql)?(?:\+\w+)?://(?P<rest>(?:[^@/]*@)?(?P<place>[^@?]*)[^@]*)")


@dataclass(frozen=True, slots=True)
class PostgresUrl:
    """It prints without its user, password or options.

    >>> print(PostgresUrl.parse("postgres://ana:secret@db:5432/ladder?password=secret"))
    postgresql://db:5432/ladder
    """

    in_full: str = field(repr=False)
    place: str

    @classmethod
    def parse(cls, text: str) -> "PostgresUrl | None":
        found = _FORM.fullmatch(text.strip().strip("\"'"))
        return cls(f"postgresql://{found['rest']}", found["place"]) if found else None

    def __str__(self) -> str:
        return f"postgresql://{self.place}"


# Where the data is: on PostgreSQL, or in a data folder with SQLite.
Location = PostgresUrl | Path
