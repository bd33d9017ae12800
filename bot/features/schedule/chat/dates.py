"""Reading a typed date."""

import re
from collections.abc import Iterator

from bot.chat.typed.dates import (
    SMALL_WORDS,
    date_words,
    days_ahead,
    may_put_month_first,
    meanings_of,
)
from bot.engine.tokens import plain_text
from bot.features.schedule.rules import Reading, WrittenDate

MOST_WORDS = 9  # As in "na segunda-feira, dia 1º de maio de 2027".

# The ends of ordinals, and the small words that lead on to something.
_NEEDLESS = re.compile(
    rf"(?<=\d) (?:st|nd|rd|th|e|er|e?ro|o|ten?)\b|\b(?:{SMALL_WORDS}|n[ao]) (?=\w)"
)


def readings_of(typed: str) -> set[Reading]:
    """Every way in which the text is a date.

    >>> readings_of("Sunday the 14th of Feb")
    {WrittenDate(day=14, month=2, year=None, weekday=6, names_month=True)}
    """
    text = plain_text(typed)
    words = _NEEDLESS.sub("", " ".join(date_words(text))).split()
    if not 0 < len(words) <= MOST_WORDS:
        return set()
    if (days := days_ahead(" ".join(words))) is not None:
        return {days}
    found: set[Reading] = {*_dates(words, text, None)}
    for kind, value in meanings_of(words[0]):
        if kind == "weekday":
            found.update(_dates(words[1:], text, value))
    return found


def _dates(words: list[str], text: str, weekday: int | None) -> Iterator[WrittenDate]:
    for order in _orders(words, text):
        parts = dict(zip(order, words, strict=False))
        day, month, year = parts["d"], parts["m"], parts.get("y", "")
        if not re.fullmatch(r"\d\d? (\d\d|\d{4})?", f"{day} {year}"):
            continue
        full_year = int(year) + (2000 if len(year) == 2 else 0) if year else None
        if re.fullmatch(r"\d\d?", month):
            yield WrittenDate(int(day), int(month), full_year, weekday)
        for kind, value in meanings_of(month):
            if kind == "month":
                yield WrittenDate(int(day), value, full_year, weekday, names_month=True)


def _orders(words: list[str], text: str) -> list[str]:
    """The orders in which the words may give the day, the month and the year."""
    if len(words) not in (2, 3):
        return []
    if len(words) == 3 and re.fullmatch(r"\d{4}", words[0]):
        return ["ymd"]
    if not re.fullmatch(r"\d\d? (0?\d|1[012]|\D+)", " ".join(words[:2])):
        return ["mdy"]
    orders = ["dmy"]
    if may_put_month_first() and not re.search(r"\d\. ?\d", text):
        orders.append("mdy")
    if len(words) == 3 and re.search(r"\b[23]\d-\d\d-\d\d\b", text):
        orders.append("ymd")
    return orders
