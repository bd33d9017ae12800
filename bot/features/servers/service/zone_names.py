"""The names of time zones: IANA's from the system, and the usual ones from Babel's CLDR data."""

from asyncio import to_thread
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from difflib import SequenceMatcher
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo, available_timezones

from bot.features.servers.rules.timezones import (
    find_timezone,
    folded,
    without_leading_words,
    without_time,
)
from bot.sources.languages import CODES

# Each has abbreviations that the others lack. Where they differ, the first one's counts.
_LOCALES = ("en_US", "en_GB", "en_AU", "en_IN")

Offsets = tuple[timedelta | None, ...]


async def read_timezone(typed: str) -> str:
    """Returns the name of the zone that someone means, or raises TimezoneError."""
    return await to_thread(find_timezone, typed, timezone_names(), usual_names)


@cache
def timezone_names() -> tuple[str, ...]:
    # The two that are left out mean something different on every machine.
    return tuple(sorted(available_timezones() - {"localtime", "Factory"}))


@cache
def usual_names() -> dict[str, list[str]]:
    """Maps names such as Eastern Time, CEST and Brazil to zones. It is slow the first time."""
    names: dict[str, list[str]] = {}
    for name, zones in [
        *_regions(_LOCALES),
        *_countries(),
        *_abbreviations(),
        *_in_other_languages(),
    ]:
        names.setdefault(without_time(folded(without_leading_words(name))), zones)
    return names


def _regions(locales: Iterable[str]) -> Iterator[tuple[str, list[str]]]:
    from babel import Locale  # Few servers need its data, which takes memory.

    for locale in locales:
        zones = _zones_of_regions() | _zone_at_home(locale)
        for region, forms in Locale.parse(locale).meta_zones.items():
            if zone := zones.get(region):
                names = [*forms.get("long", {}).values(), *forms.get("short", {}).values()]
                yield from ((name, [zone]) for name in names if any(map(str.isalpha, name)))


def _zone_at_home(language: str) -> dict[str, str]:
    """Maps the regions of the language's own country to its cities, so that MEZ is Berlin."""
    from babel.core import get_global

    country = get_global("likely_subtags").get(language, "")[-2:]
    zones = _windows_names().keys() & get_global("territory_zones").get(country, ())
    return {get_global("meta_zones")[zone]: zone for zone in sorted(zones)}


@cache
def _zones_of_regions() -> dict[str, str]:
    from babel import Locale
    from babel.core import get_global

    members = defaultdict(list)
    for zone, region in get_global("meta_zones").items():
        if zone in timezone_names():
            members[region].append(zone)
    return {
        region: _typical(members[region], without_time(folded(next(iter(forms["long"].values())))))
        for region, forms in Locale.parse(_LOCALES[0]).meta_zones.items()
        if members[region] and forms.get("long")
    }


def _countries(language: str = "en") -> Iterator[tuple[str, list[str]]]:
    """Gives each country one zone for each of its distinct sets of offsets."""
    from babel import Locale

    names = Locale.parse(language).territories
    zones: dict[str, dict[Offsets, str]] = defaultdict(dict)
    for line in (files("tzdata") / "zoneinfo" / "zone.tab").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            code, _place, zone, *_comment = line.split("\t")
            first = zones[code].setdefault(_offsets(zone), zone)
            if zone in _windows_names() and first not in _windows_names():
                zones[code][_offsets(zone)] = zone
    for code in zones.keys() & names.keys():
        yield names[code], sorted(zones[code].values(), key=lambda z: z not in _windows_names())


def _abbreviations() -> Iterator[tuple[str, list[str]]]:
    """Gives those that CLDR's English lacks, such as JST and MSK."""
    for zone in sorted(_windows_names().keys() & timezone_names(), key=len):
        if (name := datetime.now(ZoneInfo(zone)).tzname()) and name.isalpha():
            yield name, [zone]


def _in_other_languages() -> Iterator[tuple[str, list[str]]]:
    from babel import Locale

    for code in CODES[1:]:
        yield from _countries(code)
        for zone, facts in Locale.parse(code).time_zones.items():
            if "city" in facts and zone in timezone_names():
                yield facts["city"], [zone]
    yield from _regions([*CODES[1:], "fr_CA"])  # Canada has the French HNE, HAE and the like.


def _typical(zones: list[str], name: str) -> str:
    """Picks the zone that Windows gives this name, or else one with the commonest offsets."""
    known = _windows_names()
    if named := [zone for zone in timezone_names() if known.get(zone) == name]:
        return named[0]
    [(commonest, _count)] = Counter(map(_offsets, zones)).most_common(1)

    def likeness(zone: str) -> float:
        labels = [known.get(zone, ""), folded(zone).split("/")[-1]]
        return (zone in known) + max(SequenceMatcher(None, name, each).ratio() for each in labels)

    return max((zone for zone in sorted(zones) if _offsets(zone) == commonest), key=likeness)


@cache
def _windows_names() -> dict[str, str]:
    """Maps the zones that Windows lists, one large city each, to its names for them."""
    from babel.core import get_global

    listed = get_global("windows_zone_mapping")
    return {zone: without_time(folded(name)) for name, zone in listed.items()}


@cache
def _offsets(zone: str) -> Offsets:
    """A zone's offset in each month of this year."""
    year, rules = datetime.now(UTC).year, ZoneInfo(zone)
    return tuple(datetime(year, month, 15, tzinfo=rules).utcoffset() for month in range(1, 13))
