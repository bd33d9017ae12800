"""The words of a typed date, in the reader's language, the server's or English.

The names and the order come from Babel's CLDR data, except for such words as tomorrow.
"""

import re
from collections.abc import Iterator
from datetime import date
from functools import cache
from itertools import product
from typing import Literal, NamedTuple

from bot.engine.words import unaccented
from bot.locales import language, public_language
from bot.locales.catalogues import ENGLISH, RELATIVE_DATES, catalogue

# Articles and prepositions around a date or an hour, of which CLDR has no list.
SMALL_WORDS = "a[lmost]?|d[aeou]|de[lnr]|dia|el|e[mn]|feira|in|l|las?|le|of|on|por|the|um|vers"
# A language whose countries differ, as in Jänner and setiembre. The bot writes the first.
_VARIANTS = {"en": ("en_GB", "en_US"), "de": ("de", "de_AT"), "es": ("es", "es_PE")}
_SHORTEST_ABBREVIATION = 3
_UNITS_OF_TIME = ("minute", "hour", "day", "week", "month", "year")


class Meaning(NamedTuple):
    kind: Literal["month", "weekday"]
    value: int


def languages_in_play() -> tuple[str, ...]:
    return tuple(dict.fromkeys([language(), public_language(), ENGLISH.code]))


def unaccented_in_place(text: str) -> str:
    """Like `unaccented`, but keeps the length, so a match in it has the same span in the text.

    >>> unaccented_in_place("Gießen, 8 h après-midi")
    'giesen, 8 h apres-midi'
    """
    return "".join(unaccented(each)[:1] or each for each in text)


def date_words(text: str) -> list[str]:
    """
    >>> date_words("Aujourd’hui, 14déc.")
    ['aujourdhui', '14', 'dec']
    """
    return re.findall(r"\d+|[^\W\d_]+", re.sub("['’]", "", unaccented(text)))


def meanings_of(word: str) -> set[Meaning]:
    """What one of `date_words` can name, in full or cut short."""
    return {
        meaning
        for code in languages_in_play()
        for name, meaning in _names(code)
        if word == name or (len(word) >= _SHORTEST_ABBREVIATION and name.startswith(word))
    }


def days_ahead(text: str) -> int | None:
    """Reads a relative date.

    >>> [days_ahead(text) for text in ["Yesterday", "the day after tomorrow", "14 Feb"]]
    [-1, 2, None]
    """
    return _relative_dates(languages_in_play()).get(_without_small_words(text))


@cache
def _relative_dates(languages: tuple[str, ...]) -> dict[str, int]:
    return {
        _without_small_words(spelling): days
        for code in languages
        for days, english in enumerate(RELATIVE_DATES, start=-1)
        for spelling in _spellings(catalogue(code).name(english))
    }


def _without_small_words(text: str) -> str:
    return "".join(word for word in date_words(text) if not re.fullmatch(SMALL_WORDS, word))


def _spellings(name: str) -> set[str]:
    """The name, and the way to type it on a keyboard with no umlauts."""
    return {name, name.replace("ä", "ae").replace("ö", "oe").replace("ü", "ue")}


def may_put_month_first() -> bool:
    """Whether the reader or the server may write 14 February as 2/14."""
    from babel.dates import get_date_format

    locales = [each for code in (language(), public_language()) for each in _locales(code)]
    return any(get_date_format("short", each).pattern.startswith("M") for each in locales)


def example_date() -> str:
    """A date as the reader would type it. With no year, it is never past."""
    from babel.dates import format_skeleton

    return format_skeleton("MMMd", date(2026, 2, 14), locale=_locales(language())[0])


def relative_dates_in_english(text: str) -> str:
    """Translates each word such as today or tomorrow, and leaves the rest as it is."""

    def english(word: re.Match[str]) -> str:
        days = days_ahead(word[0])
        return word[0] if days is None else RELATIVE_DATES[days + 1]

    return re.sub(r"[^\W\d_]+(?:['’][^\W\d_]+)?", english, text)


def names_a_unit_of_time(text: str) -> bool:
    """
    >>> names_a_unit_of_time("for a week"), names_a_unit_of_time("used a solver")
    (True, False)
    """
    from babel.units import format_unit

    amounts = [
        format_unit(n, f"duration-{unit}", locale=code)
        for code, unit, n in product(languages_in_play(), _UNITS_OF_TIME, (1, 2))
    ]
    return any(date_words(amount)[-1] in date_words(text) for amount in amounts)


def _locales(code: str) -> tuple[str, ...]:
    return _VARIANTS.get(code, (code,))


@cache
def _names(code: str) -> set[tuple[str, Meaning]]:
    return {
        (date_words(spelling)[0], meaning)
        for name, meaning in _written_names(code)
        for spelling in _spellings(name)
    }


def _written_names(code: str) -> Iterator[tuple[str, Meaning]]:
    from babel.dates import get_day_names, get_month_names

    for locale in _locales(code):
        for width in ("wide", "abbreviated"):
            for month, name in get_month_names(width, locale=locale).items():
                yield name, Meaning("month", month)
            for weekday, name in get_day_names(width, locale=locale).items():
                yield name, Meaning("weekday", weekday)
