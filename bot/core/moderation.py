"""What a server's admins may change, and the record of it."""

from collections.abc import Container
from enum import StrEnum
from typing import NamedTuple

from bot.errors import InputError


class Admin(NamedTuple):
    server_id: int
    user_id: int


class Action(StrEnum):
    VOID = "void"
    RESTORE = "restore"
    EXCUSE = "excuse"
    EXPORT = "export"
    UPLOAD = "upload"
    ALLOW = "allow"
    BLOCK = "block"
    RESET = "reset"


class Entry(NamedTuple):
    """`user_id` and `number` name a result. Someone who has erased their data is None."""

    done_at: int
    admin_id: int | None
    action: Action
    user_id: int | None
    number: int | None
    detail: str


def check_excusable(number: int, today: int, excused: Container[int]) -> None:
    if not 1 <= number <= today:
        raise InputError(f"There is no Daily #{number}. Today's is #{today}.")
    if number in excused:
        raise InputError(f"Daily #{number} is excused already.")


def result_meant(voided: dict[int, bool], number: int | None, today: int, to_void: bool) -> int:
    """Which of a player's results. With no `number`: today's, or to restore, the last voided."""
    if not voided:
        raise InputError("They have no results in this server.")
    if number is None and not to_void:
        if not any(voided.values()):
            raise InputError("None of their results is voided.")
        return max(each for each, is_voided in voided.items() if is_voided)
    number = today if number is None else number
    if number not in voided:
        raise InputError(
            f"They have no result for Daily #{number}. Their latest is #{max(voided)}."
        )
    if voided[number] == to_void:
        raise InputError(
            f"Their Daily #{number} is {'voided already' if to_void else 'not voided'}."
        )
    return number
