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
    user_id: int


class Action(StrEnum):
    VOID = "void"
    RESTORE = "restore"
    EXCUSE = "excuse"
    UNEXCUSE = "unexcuse"
    SETTING = "setting"  # Its detail is the field and its new value, as in hour=9.
    CUT_SHORT = "cut short"
    EXPORT = "export"
    UPLOAD = "upload"
    ALLOW = "allow"
    BLOCK = "block"
    RESET = "reset"


class LogEntry(NamedTuple):
    """An admin's action. `user_id` and `number` name a result. An erased user's ID is None."""

    done_at: int
    admin_id: int | None
    action: Action
    user_id: int | None
    number: int | None
    detail: str
