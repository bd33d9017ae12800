"""The people of a server, and the record of what its admins have changed."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Player:
    server_id: int
    user_id: int
    name: str


class Admin(NamedTuple):
    server_id: int
    user_id: int | None


class Action(StrEnum):
    VOID = "void"
    RESTORE = "restore"
    EXCUSE = "excuse"
    UNEXCUSE = "unexcuse"
    SETTING = "setting"  # Its detail is the field and its new value, as in hour=9.
    CUT_SHORT = "cut short"  # Its detail is when the day was to end, unless it was excused already.
    EXPORT = "export"
    UPLOAD = "upload"
    ALLOW = "allow"
    BLOCK = "block"
    RESET = "reset"
    BAN = "ban"  # The detail of these two, and of voiding and restoring, is the reason.
    UNBAN = "unban"
    REWARD = "reward"  # Its detail is the feat, the days and any role, as in "streak 7 123".
    SCHEDULE = "schedule"  # The detail of the rest is a date.
    UNSCHEDULE = "unschedule"
    PLAN_LOST_WORD = "plan lost word"
    PLAN_LOST_LADDER = "plan lost ladder"
    PLAN_MISSED = "plan missed"


class LogEntry(NamedTuple):
    """An admin's action. `user_id` and `number` name a result, or the first of a range.

    An erased user's ID is None. `admin_id` is also None if the bot acted by itself.
    """

    done_at: int
    admin_id: int | None
    action: Action
    user_id: int | None
    number: int | None
    detail: str
    last_number: int | None = None
