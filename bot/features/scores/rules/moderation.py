"""Which results and days an admin may correct."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby

from bot.errors import InputError

LONGEST_REASON = 150
MOST_PUZZLES_AT_ONCE = 366
MOST_BANS = 5000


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
    TOO_MANY_BANS = auto()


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
    history: Sequence[tuple[bool, range]],
) -> list[int]:
    """Picks the puzzles whose results to void or restore. `voided` has all of a player's results.

    With no number, voiding means today's, and restoring means those voided last. `history` has
    the earlier corrections in order: whether each was a void, and the numbers that it covered.
    """
    if not voided:
        raise ModerationError(ModerationFault.NO_RESULTS)
    changeable = sorted(number for number in voided if voided[number] != to_void)
    if last is not None and last != first:
        return _in_range(changeable, first, last)
    if first is None and not to_void:
        if not changeable:
            raise ModerationError(ModerationFault.NOTHING_VOIDED)
        return _voided_last(changeable, history)
    number = today if first is None else first
    if number not in voided:
        raise ModerationError(ModerationFault.NO_RESULT_THAT_DAY, number, max(voided))
    if number not in changeable:
        fault = ModerationFault.ALREADY_VOIDED if to_void else ModerationFault.NOT_VOIDED
        raise ModerationError(fault, number)
    return [number]


def unbroken_runs(chosen: Container[int], among: Iterable[int]) -> list[list[int]]:
    """Splits the chosen puzzles wherever one of `among` lies between them and is not chosen.

    >>> unbroken_runs([1, 3, 5], among=[1, 2, 3, 5])
    [[1], [3, 5]]
    """
    runs = groupby(sorted(among), key=lambda number: number in chosen)
    return [list(run) for is_chosen, run in runs if is_chosen]


def _voided_last(voided: list[int], history: Sequence[tuple[bool, range]]) -> list[int]:
    """The results that the latest void changed. It leaves out any that were voided before."""
    voided_in: dict[int, int] = {}
    for turn, (is_void, numbers) in enumerate(history):
        for number in numbers:
            if is_void:
                voided_in.setdefault(number, turn)
            else:
                voided_in.pop(number, None)
    last = max((voided_in[number] for number in voided if number in voided_in), default=-1)
    return [number for number in voided if voided_in.get(number) == last] or voided[-1:]


def _in_range(numbers: Sequence[int], first: int | None, last: int) -> list[int]:
    if first is None or not 0 < last - first < MOST_PUZZLES_AT_ONCE:
        raise ModerationError(ModerationFault.BAD_RANGE)
    if found := [number for number in numbers if first <= number <= last]:
        return found
    raise ModerationError(ModerationFault.NOTHING_IN_RANGE, first, last)
