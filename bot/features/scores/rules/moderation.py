"""Which results and days an admin may correct."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bot.errors import InputError

LONGEST_REASON = 150
MOST_PUZZLES_AT_ONCE = 366


class Ban:
    """Marks the board of a player who is banned."""


class ModerationFault(Enum):
    NO_DAILY_YET = auto()
    NO_SUCH_DAY = auto()
    ALREADY_EXCUSED = auto()
    NOT_EXCUSED = auto()
    LOST_TO_OUTAGE = auto()
    NO_RESULTS = auto()
    NO_RESULT_THAT_DAY = auto()
    NOTHING_VOIDED = auto()
    ALREADY_VOIDED = auto()
    NOT_VOIDED = auto()
    BAD_RANGE = auto()
    NOTHING_IN_RANGE = auto()
    REASON_TOO_LONG = auto()
    ALREADY_BANNED = auto()
    NOT_BANNED = auto()


@dataclass(eq=False)
class ModerationError(InputError):
    """`number` is the puzzle that was asked for, and `latest` the last one that there is."""

    fault: ModerationFault
    number: int = 0
    latest: int = 0


def check_excusing(number: int, today: int, excused: Container[int], to_excuse: bool) -> None:
    if not 1 <= number <= today:
        raise ModerationError(ModerationFault.NO_SUCH_DAY, number, today)
    if (number in excused) == to_excuse:
        fault = ModerationFault.ALREADY_EXCUSED if to_excuse else ModerationFault.NOT_EXCUSED
        raise ModerationError(fault, number)


def checked_reason(typed: str) -> str:
    reason = " ".join(typed.split())
    if len(reason) > LONGEST_REASON:
        raise ModerationError(ModerationFault.REASON_TOO_LONG)
    return reason


def numbers_to_correct(
    voided: Mapping[int, bool],
    first: int | None,
    last: int | None,
    today: int,
    to_void: bool,
    voids: Sequence[range],
) -> list[int]:
    """Picks the puzzles whose results to void or restore. `voided` has all of a player's results.

    With no number, voiding means today's, and restoring means those voided last. `voids` has
    what admins have voided, the latest act first.
    """
    if not voided:
        raise ModerationError(ModerationFault.NO_RESULTS)
    changeable = sorted(number for number in voided if voided[number] != to_void)
    if last is not None and last != first:
        return _in_range(changeable, first, last)
    if first is None and not to_void:
        if not changeable:
            raise ModerationError(ModerationFault.NOTHING_VOIDED)
        acts = ([number for number in changeable if number in act] for act in voids)
        return next(filter(None, acts), changeable[-1:])
    number = today if first is None else first
    if number not in voided:
        raise ModerationError(ModerationFault.NO_RESULT_THAT_DAY, number, max(voided))
    if number not in changeable:
        fault = ModerationFault.ALREADY_VOIDED if to_void else ModerationFault.NOT_VOIDED
        raise ModerationError(fault, number)
    return [number]


def _in_range(numbers: Sequence[int], first: int | None, last: int) -> list[int]:
    if first is None or not 0 < last - first < MOST_PUZZLES_AT_ONCE:
        raise ModerationError(ModerationFault.BAD_RANGE)
    if found := [number for number in numbers if first <= number <= last]:
        return found
    raise ModerationError(ModerationFault.NOTHING_IN_RANGE, first, last)
