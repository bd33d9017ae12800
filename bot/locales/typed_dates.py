"""The words of a typed date, in the reader's language, the server's or English.

The names and the order come from Babel's CLDR data, except for those of today and tomorrow.
"""

import re
import unicodedata
from collections.abc import Iterator
from datetime import date
from functools import cache
from itertools import product
from typing import Literal, NamedTuple

from bot.locales import language, public_language
from bot.locales.catalogues import ENGLISH, RELATIVE_DATES, catalogue

# Articles and prepositions around a date or an hour, of which CLDR has no list.
SMALL_WORDS = "a[lmost]?|d[aeou]|de[lnr]|dia|el|e[mn]|feira|in|l|las?|le|of|on|por|the|um|vers"
# A language whose countries differ, as in Jänner and setiembre. The bot writes the first.
_VARIANTS = {"en": ("en_GB", "en_US"), "de": ("de", "de_AT"), "es": ("es", "es_PE")}
_SHORTEST_ABBREVIATION = 3
_UNITS_OF_TIME = ("minute", "hour", "day", "week", "month", "year")


class Meaning(NamedTuple):
    kind: Literal["month", "weekday", "days_ahead"]
    value: int


def languages_in_play() -> tuple[str, ...]:
    return tuple(dict.fromkeys([language(), public_language(), ENGLISH.code]))


def unaccented(text: str) -> str:
    """Gives one plain lower-case character for each of the text's, so that places carry over.

    >>> unaccented("1º Août")
    '1o aout'
    """
    return "".join(unicodedata.normalize("NFKD", each.lower())[0] for each in text)


def date_words(text: str) -> list[str]:
    """
    >>> date_words("Aujourd’hui, 14déc.")
    ['aujourdhui', '14', 'dec']
    """
    plain = unaccented(unicodedata.normalize("NFC", text))
    return re.findall(r"\d+|[^\W\d_]+", re.sub("['’]", "", plain))


def meanings_of(word: str) -> set[Meaning]:
    """What one of `date_words` can name, in full or cut short."""
    return {
        meaning
        for code in languages_in_play()
        for name, meaning in _names(code)
        if word == name
        or (
            meaning.kind != "days_ahead"
            and len(word) >= _SHORTEST_ABBREVIATION
            and name.startswith(word)
        )
    }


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
    """Translates yesterday, today and tomorrow, and leaves the rest as it is."""

    def english(word: re.Match[str]) -> str:
        meanings = meanings_of("".join(date_words(word[0])))
        days = [value for kind, value in meanings if kind == "days_ahead"]
        return RELATIVE_DATES[days[0] + 1] if days else word[0]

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
        for spelling in (name, name.replace("ä", "ae"))
    }


def _written_names(code: str) -> Iterator[tuple[str, Meaning]]:
    from babel.dates import get_day_names, get_month_names  # The command line needs none of it.

    for days, english in enumerate(RELATIVE_DATES, start=-1):
        yield catalogue(code).name(english), Meaning("days_ahead", days)
    for locale in _locales(code):
        for width in ("wide", "abbreviated"):
            for month, name in get_month_names(width, locale=locale).items():
                yield name, Meaning("month", month)
            for weekday, name in get_day_names(width, locale=locale).items():
                yield name, Meaning("weekday", weekday)
