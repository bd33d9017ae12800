"""What a check has found."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from bot.errors import InputError
from bot.hosting.messages import explaining_data_errors
from bot.locales import _


class Verdict(StrEnum):
    OK = "ok"
    WARNING = "warn"  # The bot runs, but the host has something to do.
    FAILED = "FAIL"
    OFF = "off"  # An optional part.
    SKIPPED = "skip"  # An earlier failure prevented the check.


class Finding(NamedTuple):
    subject: str
    verdict: Verdict
    text: str


class TurnedOff(Exception):
    """An optional part is not set up. The message says how to turn it on."""


def finding(subject: str, check: Callable[[], str]) -> Finding:
    try:
        with explaining_data_errors(_("Cannot read the database")):
            return Finding(subject, Verdict.OK, check())
    except TurnedOff as advice:
        return Finding(subject, Verdict.OFF, str(advice))
    except InputError as error:
        return Finding(subject, Verdict.FAILED, str(error))
