"""A server's settings, and reading what an admin types for them."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches

from bot.core.errors import InputError
from bot.core.phrases import listed
from bot.core.query import UsageError

MAX_PREFIX_LENGTH = 10
DEFAULT_LENGTH = 4

# What people call zones that IANA names otherwise. Its own EST and MST never see summer time.
_NICKNAMES = {
    "America/New_York": ["est", "edt", "et", "boston", "washington"],
    "America/Chicago": ["cdt", "ct", "houston", "dallas"],
    "America/Denver": ["mst", "mdt", "mt"],
    "America/Los_Angeles": ["pst", "pdt", "pt", "sanfrancisco", "seattle"],
    "Europe/London": ["uk", "bst", "england"],
    "Asia/Kolkata": ["india", "delhi", "newdelhi", "mumbai"],
    "Asia/Shanghai": ["china", "beijing"],
}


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


def find_timezone(text: str, names: Collection[str]) -> str:
    """By its IANA name or just its city, in any letter case.

    >>> find_timezone("new york", ["America/New_York", "Europe/Paris"])
    'America/New_York'
    """
    wanted = _folded(text)
    for name in [*_NICKNAMES, *names]:
        if wanted == _folded(name) or wanted in _NICKNAMES.get(name, ()):
            return name
    # Not Etc/GMT+5 for "GMT+5": that zone is five hours *behind* Greenwich.
    cities = [n for n in names if _folded(n).endswith(f"/{wanted}") and not n.startswith("Etc/")]
    # America/Cordoba is just an older name for America/Argentina/Cordoba.
    if len({name.partition("/")[0] for name in cities}) == 1:
        return max(cities, key=len)
    by_city = {_folded(name).split("/")[-1]: name for name in names if not name.startswith("Etc/")}
    similar = cities or [by_city[city] for city in get_close_matches(wanted, by_city, cutoff=0.8)]
    advice = "Try your capital city, or pick from the list in `/settings timezone`."
    if similar:
        advice = f"Did you mean {listed(['{}'] * len(similar), 'or')}?"
    raise UsageError("I do not know the time zone {}. " + advice, text, *similar)


def matching_timezones(text: str, names: Collection[str]) -> list[str]:
    """The names that hold `text`, first those whose city begins with it."""
    wanted = _folded(text)
    found = [name for name in names if wanted in _folded(name) and not name.startswith("Etc/")]
    found.sort(key=lambda name: (not _folded(name).split("/")[-1].startswith(wanted), name))
    nicknamed = [name for name, nicknames in _NICKNAMES.items() if wanted in nicknames]
    return list(dict.fromkeys(nicknamed + found))


def _folded(name: str) -> str:
    """Without case, accents, spaces or quotes."""
    return re.sub(r"[^\w/+-]|_", "", unicodedata.normalize("NFD", name.lower()))
