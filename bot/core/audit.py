"""The record of what a server's admins have changed."""

from enum import StrEnum
from typing import NamedTuple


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
