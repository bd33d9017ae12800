"""Why a message that the bot sends unasked did not reach its channel."""

from dataclasses import dataclass
from enum import StrEnum


class Problem(StrEnum):
    """Why a delivery failed. The values are stored, so do not change them."""

    NOT_IN_SERVER = "not in server"
    CHANNEL_DELETED = "channel deleted"
    CANNOT_VIEW = "cannot view"
    CANNOT_SEND = "cannot send"
    CANNOT_SEND_IN_THREADS = "cannot send in threads"
    CANNOT_START_THREAD = "cannot start thread"
    THREAD_LOCKED = "thread locked"
    NO_TAG = "no tag"  # A forum requires a tag, and has none that the bot may apply.
    UNREACHABLE = "unreachable"  # A person takes no DMs from the bot, or has left the server.
    FORBIDDEN = "forbidden"
    NOT_FOUND = "not found"
    NOT_TAKEN = "not taken"  # Discord failed or did not answer, which may pass.


@dataclass(eq=False)
class RefusedError(Exception):
    """A delivery was refused, and trying again will not help until an admin acts."""

    problem: Problem

    @property
    def is_gone(self) -> bool:
        """Whether the channel or the message has been deleted."""
        return self.problem in (Problem.CHANNEL_DELETED, Problem.NOT_FOUND)


class NotTakenError(Exception):
    """Discord failed or could not be reached, so a later attempt may work."""
