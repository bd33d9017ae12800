"""Dates in the reader's language, which strftime cannot give."""

from datetime import date

from bot.locales import _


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
