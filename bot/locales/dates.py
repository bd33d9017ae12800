"""Dates in the reader's language, which strftime cannot give."""

import re
from datetime import date

from bot.locales import _, language, using
from bot.locales.catalogues import ENGLISH, RELATIVE_DATES, catalogue


def month_name(day: date) -> str:
    names = _(
        "January February March April May June July August September October November December"
    )
    return names.split()[day.month - 1]


def month_and_year(day: date) -> str:
    return _("{month} {year}", month=month_name(day), year=day.year)


def short_date(day: date) -> str:
    """
    >>> short_date(date(2026, 1, 1))
    'Thu 1 Jan'
    """
    weekday = _("Mon Tue Wed Thu Fri Sat Sun").split()[day.weekday()]
    month = _("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()[day.month - 1]
    return _("{weekday} {day} {month}", weekday=weekday, day=day.day, month=month)


def date_in_english(typed: str) -> str:
    """Turns the names of months and days in the reader's language into English ones."""
    english = {catalogue(language()).name(each): each for each in RELATIVE_DATES}
    for month in range(1, 13):
        first = date(2026, month, 1)
        with using(ENGLISH):
            name = month_name(first)
        english[month_name(first).lower()] = name
    joined = re.sub(r"\b(del?|le)\b(?= )", "", typed)  # As in "14 de febrero".
    return re.sub(r"[^\W\d_]+", lambda word: english.get(word[0].lower(), word[0]), joined)
