"""A server's settings, and reading what an admin types for them."""

import re
from dataclasses import dataclass, replace
from typing import Any, Self

from bot.core.phrases import listed
from bot.engine.puzzles import DAILY_PARS, DEFAULT_LENGTH
from bot.errors import InputError, UsageError

MAX_PREFIX_LENGTH = 10


@dataclass(frozen=True, slots=True)
class ServerSettings:
    """With no `prefix`, the operator's applies."""

    server_id: int
    timezone: str = "UTC"
    hour: int = 0
    length: int = DEFAULT_LENGTH
    prefix: str | None = None
    channel_id: int | None = None
    role_id: int | None = None
    posting: bool = True

    def changed(self, **changes: Any) -> Self:
        if "prefix" in changes:
            changes["prefix"] = checked_prefix(changes["prefix"])
        if changes.get("role_id") == self.server_id:  # As that of the role that everyone has.
            raise InputError("I will not ping everyone daily. Choose a role for those who want it.")
        if changes.get("length", DEFAULT_LENGTH) not in DAILY_PARS:
            raise InputError(f"A daily has {listed([*map(str, DAILY_PARS)], 'or')} letters.")
        return replace(self, **changes)


def checked_prefix(text: str) -> str:
    prefix = re.sub("^[\"'“‘](.+)[\"'”’]$", r"\1", text.strip())
    fits = 1 <= len(prefix) <= MAX_PREFIX_LENGTH and prefix.isprintable()
    if not fits or prefix.startswith("/") or "`" in prefix or "@" in prefix:
        raise InputError(
            f"A prefix has 1 to {MAX_PREFIX_LENGTH} characters, with no backtick or @, "
            "and does not begin with a slash."
        )
    return prefix


def parse_hour(text: str) -> int:
    """
    >>> [parse_hour(text) for text in ["9", "21:00", "9 PM", "12am"]]
    [9, 21, 21, 0]
    """
    if match := re.fullmatch(r"(\d{1,2})(?:[:.]00)? ?([ap]m)?", text.strip().lower()):
        hour, half = int(match[1]), match[2]
        if half and 1 <= hour <= 12:
            return hour % 12 + (12 if half == "pm" else 0)
        if not half and hour < 24:
            return hour
    raise UsageError("{} is not a whole hour from 0 to 23.", text)
