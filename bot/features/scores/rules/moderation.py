"""Which results and days an admin may correct."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bot.errors import InputError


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


def number_to_correct(
    voided: dict[int, bool], number: int | None, today: int, to_void: bool, voids: Sequence[int]
) -> int:
    """Picks the puzzle whose result to void or restore. `voided` has all of a player's results.

    With no `number`, voiding means today's, and restoring means the last one voided. `voids`
    has the numbers that admins have voided, the latest act first.
    """
    if not voided:
        raise ModerationError(ModerationFault.NO_RESULTS)
    if number is None and not to_void:
        if not any(voided.values()):
            raise ModerationError(ModerationFault.NOTHING_VOIDED)
        return next(each for each in [*voids, *sorted(voided, reverse=True)] if voided.get(each))
    number = today if number is None else number
    if number not in voided:
        raise ModerationError(ModerationFault.NO_RESULT_THAT_DAY, number, max(voided))
    if voided[number] == to_void:
        fault = ModerationFault.ALREADY_VOIDED if to_void else ModerationFault.NOT_VOIDED
        raise ModerationError(fault, number)
    return number
