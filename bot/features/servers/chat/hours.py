"""Reading a typed hour. The parts of the day, and their hours, come from Babel's CLDR data."""

import re
import unicodedata
from collections import defaultdict
from functools import cache

from bot.chat.typed.dates import SMALL_WORDS, languages_in_play, unaccented_in_place
from bot.engine.tokens import bare
from bot.features.servers.rules.settings import HourError
from bot.runtime.clock import HOUR

_HALVES = {"am": range(12), "pm": range(12, 24)}
_MISSING_FROM_CLDR = {"midday": {12}, "medianoche": {0}}
_OFFSET = re.compile(r"[+−–-]\d+(?:[:.h]\d+|,(?:5|[035]0|[247]5)\b)?")
_LENGTH_OF_TIME = re.compile(r"\b(?:in|en|em|dans) \d")
_NUMBER = r"(?<![^ ,])(?:(?:at|a las?|as?|um|vers) )?(\d+)(?:[:.h](\d+))?"


def parse_hour(text: str) -> int:
    """
    >>> [parse_hour(text) for text in ["9", "21:00", "9 PM", "12am", "18h", "7 Uhr", "noon"]]
    [9, 21, 21, 0, 18, 7, 12]
    """
    hour, rest = hour_and_zone(bare(text))
    if hour is None or rest or _OFFSET.search(text):
        raise HourError(text)
    return hour


def hour_and_zone(typed: str) -> tuple[int | None, str | None]:
    """Reads an hour and a time zone in either order, where a city may contain spaces."""
    text = " ".join(unicodedata.normalize("NFC", typed).split())
    text = re.sub(r"([+−-]) (?=\d)", r"\1", text).rstrip(".!")
    # `plain` is as long as `text`, so a match's position applies to both.
    plain = _OFFSET.sub(lambda offset: "±" * len(offset[0]), unaccented_in_place(text))
    languages = languages_in_play()
    period = re.search(_period_pattern(languages), plain)
    plain = _blanked(plain, period)
    number = re.search(rf"{_NUMBER}(?: ?(?:{_units(languages)}))?(?![^ ,])", plain)
    zone = " ".join(_blanked(_blanked(text, period), number).split()).strip(" ,") or None
    if not (number or period):
        return None, zone
    hours = _periods(languages)[re.sub(r"\W", "", period[1])] if period else set()
    if not number:
        if len(hours) > 2:
            raise HourError(text)
        return min(hours), zone
    if len(number[1]) > 2 or int(number[1]) > 23 or number[2] not in (None, "00"):
        raise HourError(text[number.start() : number.end()])
    if _LENGTH_OF_TIME.search(plain):
        raise HourError(text)
    return _hour_in(hours, int(number[1]), text) if hours else int(number[1]), zone


def _hour_in(period: set[int], number: int, text: str) -> int:
    """Picks the half of the day that is clearly nearer, as CLDR's night may end at 24:00."""

    def distance(hour: int) -> int:
        return min(min((hour - each) % 24, (each - hour) % 24) for each in period)

    near, far = sorted([number % 12, number % 12 + 12], key=distance)
    if distance(far) <= 1.5 * distance(near):
        raise HourError(text, could_be=(min(near, far), max(near, far)))
    if number != near and not 1 <= number <= 12:
        raise HourError(text)
    return near


def _blanked(text: str, found: re.Match[str] | None) -> str:
    return text[: found.start()] + " " * len(found[0]) + text[found.end() :] if found else text


@cache
def _period_pattern(languages: tuple[str, ...]) -> str:
    """A name may have stops, hyphens or spaces in it, as "p. m." and "meio-dia" do."""
    longest_first = sorted(_periods(languages), key=len, reverse=True)
    names = "|".join(r"[-. ]{0,2}".join(name) for name in longest_first)
    return rf"(?<![^\d ,])(?:(?:{SMALL_WORDS})[ '’]){{0,2}}({names})\.?(?![^ ,])"


@cache
def _periods(languages: tuple[str, ...]) -> dict[str, set[int]]:
    """Maps each part of the day, by the last word of its name, to its hours, with both ends."""
    from babel import Locale  # Few servers need its data.

    periods = defaultdict(set, _MISSING_FROM_CLDR)
    for locale in map(Locale.parse, languages):
        hours = {half: {*each} for half, each in _HALVES.items()}
        for key, [rule] in locale.day_period_rules[None].items():
            first = rule.get("at", rule.get("from")) // HOUR
            last = rule.get("at", rule.get("before")) // HOUR
            hours[key] = {(first + n) % 24 for n in range((last - first) % 24 + 1)}
            if key.startswith("morning"):  # People say "1 in the morning", whenever it begins.
                hours[key].update(range(1, 12))
        for context in locale.day_periods.values():
            for key, name in [*context["wide"].items(), *context["abbreviated"].items()]:
                last_word = re.split("[ ’]", name)[-1]
                periods[re.sub(r"\W", "", unaccented_in_place(last_word))] |= hours[key]
    return dict(periods)


@cache
def _units(languages: tuple[str, ...]) -> str:
    """English and German have a word for the clock. The others use the unit of time."""
    from babel.units import format_unit

    others = [code for code in languages if code not in ("en", "de")]
    names = [format_unit(n, "duration-hour", locale=code) for code in others for n in (1, 2)]
    return "|".join(["hr?s?", "uhr", "o['’ ]?clock", *(name.split()[-1] for name in names)])
