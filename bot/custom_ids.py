"""Writing and parsing the custom_id of a button or a modal."""

import re
from enum import StrEnum

from bot.db.session import LARGEST_ID


class CustomId:
    """A name and its fields, each an int, a str or a StrEnum. A released one must never change.

    >>> undo = CustomId("game:undo", game=int, version=int)
    >>> undo.of(7, 2), undo.read("game:undo:7:2")
    ('game:undo:7:2', {'game': 7, 'version': 2})
    """

    def __init__(self, name: str, /, **fields: type[int] | type[str]) -> None:
        self._name = name
        self._fields = fields
        groups = [f"(?P<{field}>{_pattern_for(kind)})" for field, kind in fields.items()]
        self.pattern = re.compile(":".join([name, *groups]))

    def of(self, *values: int | str) -> str:
        assert len(values) == len(self._fields)
        return ":".join([self._name, *map(str, values)])

    def read(self, custom_id: str) -> dict[str, int | str] | None:
        """The value of each field, or None if `custom_id` has another form."""
        if (match := self.pattern.fullmatch(custom_id)) is None:
            return None
        values = {field: kind(match[field]) for field, kind in self._fields.items()}
        is_too_large = any(isinstance(each, int) and each > LARGEST_ID for each in values.values())
        return None if is_too_large else values


def _pattern_for(kind: type[int] | type[str]) -> str:
    if issubclass(kind, StrEnum):
        return "|".join(kind)
    return r"\d+" if kind is int else "[^:]+"
