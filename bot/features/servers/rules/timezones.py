"""Finding the time zone that someone means."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches

from bot.errors import UsageError

# Common names for zones. IANA's own EST and MST are not used, as they have no summer time.
_NICKNAMES = {
    "America/New_York": ["est", "edt", "et", "boston", "washington"],
    "America/Chicago": ["cdt", "ct", "houston", "dallas"],
    "America/Denver": ["mst", "mdt", "mt"],
    "America/Los_Angeles": ["pst", "pdt", "pt", "sanfrancisco", "seattle"],
    "Europe/London": ["uk", "bst", "england"],
    "Asia/Kolkata": ["india", "delhi", "newdelhi", "mumbai"],
    "Asia/Shanghai": ["china", "beijing"],
}


@dataclass(eq=False)
class TimezoneError(UsageError):
    text: str
    suggestions: list[str]


def find_timezone(text: str, names: Collection[str]) -> str:
    """Finds a time zone by its IANA name or just its city, in any letter case.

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
    raise TimezoneError(text, similar)


def matching_timezones(text: str, names: Collection[str]) -> list[str]:
    """Returns the names that contain `text`, starting with those whose city begins with it."""
    wanted = _folded(text)
    found = [name for name in names if wanted in _folded(name) and not name.startswith("Etc/")]
    found.sort(key=lambda name: (not _folded(name).split("/")[-1].startswith(wanted), name))
    nicknamed = [name for name, nicknames in _NICKNAMES.items() if wanted in nicknames]
    return list(dict.fromkeys(nicknamed + found))


def _folded(name: str) -> str:
    """Lower-cases a name, and removes its accents, spaces and quotes."""
    return re.sub(r"[^\w/+-]|_", "", unicodedata.normalize("NFD", name.lower()))
