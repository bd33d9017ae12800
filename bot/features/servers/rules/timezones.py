"""Finding the time zone that someone means."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta, timezone, tzinfo
from difflib import get_close_matches
from zoneinfo import ZoneInfo

from bot.engine.tokens import plain_text
from bot.engine.words import unaccented
from bot.errors import UsageError

# These come before IANA's names, whose EST and MST have no summer time.
_NICKNAMES = {
    "America/New_York": ["est", "edt", "et", "boston", "washington"],
    "America/Chicago": ["cdt", "ct", "houston", "dallas"],
    "America/Denver": ["mst", "mdt", "mt"],
    "America/Los_Angeles": ["pst", "pdt", "pt", "sanfrancisco", "seattle"],
    "America/Sao_Paulo": ["brasilia"],
    "Europe/London": ["uk", "bst", "england"],
    "Asia/Kolkata": ["india", "delhi", "newdelhi", "mumbai"],
    "Asia/Shanghai": ["china", "beijing"],
}
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(\d\d?)(?:[.,](0|50?|[27]5)|[:.,h]?([0-5]\d))?")
# As in "hora de Madrid", "heure d’Europe centrale" and "em Lisboa".
_LEADING_WORDS = re.compile(r"(?i)^((hora|heure|hor[aá]rio) )?((d[aeou]|del|e[mn]|[aà]) |d['’])?")
_OFFSETS_IN_USE = timedelta(hours=-12), timedelta(hours=14)

# Gives the zones that each folded name, such as "easterntime" or "brazil", can mean.
UsualNames = Callable[[], Mapping[str, Sequence[str]]]


@dataclass(eq=False)
class TimezoneError(UsageError):
    text: str
    suggestions: list[str]


def zone_named(name: str) -> tzinfo:
    return fixed_zone(name) or ZoneInfo(name)


def fixed_zone(text: str) -> timezone | None:
    """Reads an offset from UTC, which has no summer time. 5.5 and 5.30 are the same.

    >>> [str(fixed_zone(text)) for text in ["UTC+2", "gmt − 3:30", "+0545", "UTC+15"]]
    ['UTC+02:00', 'UTC-03:30', 'UTC+05:45', 'None']
    """
    plain = re.sub("[−–—]", "-", plain_text(text).lower().rstrip(".!"))
    if not (found := _OFFSET.fullmatch(re.sub(r"[\s()`'\"“”]", "", plain))):
        return None
    size = timedelta(hours=float(f"{found[2]}.{found[3] or 0}"), minutes=int(found[4] or 0))
    offset = size if found[1] == "+" else -size
    least, most = _OFFSETS_IN_USE
    return timezone(offset) if least <= offset <= most else None


def find_timezone(text: str, names: Collection[str], usual_names: UsualNames = dict) -> str:
    """Finds a time zone by its IANA name, its city, its offset or its usual name.

    >>> find_timezone("new york", ["America/New_York", "Europe/Paris"])
    'America/New_York'
    """
    if zone := fixed_zone(text):
        return str(zone)
    place = without_leading_words(re.sub(r"\(.*?\)", "", text)) or text
    wanted = folded(place).removesuffix("time")
    for name in [*_NICKNAMES, *names]:
        spellings = [folded(name), folded(name).replace("/", ""), *_NICKNAMES.get(name, ())]
        if wanted in spellings:
            return name
    cities = [n for n in names if folded(n).endswith(f"/{wanted}") and not n.startswith("Etc/")]
    # America/Cordoba is just an older name for America/Argentina/Cordoba.
    if len({name.partition("/")[0] for name in cities}) == 1:
        return max(cities, key=len)
    usual = [zone for zone in usual_names().get(without_time(wanted), ()) if zone in names]
    if len(usual) == 1:
        return usual[0]
    by_city = {folded(name).split("/")[-1]: name for name in names if not name.startswith("Etc/")}
    similar = [by_city[city] for city in get_close_matches(wanted, by_city, cutoff=0.8)]
    raise TimezoneError(text, usual or cities or similar)


def matching_timezones(text: str, names: Collection[str]) -> list[str]:
    """Returns the names that contain `text`, starting with those whose city begins with it."""
    wanted = folded(text)
    found = [name for name in names if wanted in folded(name) and not name.startswith("Etc/")]
    found.sort(key=lambda name: (not folded(name).split("/")[-1].startswith(wanted), name))
    nicknamed = [name for name, nicknames in _NICKNAMES.items() if wanted in nicknames]
    return list(dict.fromkeys(nicknamed + found))


def folded(name: str) -> str:
    """Lower-cases a name, and removes its accents, spaces and quotes."""
    return re.sub(r"[^\w/+-]|_", "", unaccented(name))


def without_leading_words(name: str) -> str:
    return _LEADING_WORDS.sub("", name.strip())


def without_time(folded_name: str) -> str:
    """Makes "Eastern", "Eastern Time" and "Eastern Standard Time" the same."""
    return re.sub(r"(standard|daylight|summer)?(time(zone)?)?$", "", folded_name)
