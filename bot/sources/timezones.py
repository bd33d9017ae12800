"""The names of the IANA time zones."""

from functools import cache
from zoneinfo import available_timezones


@cache
def timezone_names() -> tuple[str, ...]:
    # Those two mean something different on every machine.
    return tuple(sorted(available_timezones() - {"localtime", "Factory"}))
