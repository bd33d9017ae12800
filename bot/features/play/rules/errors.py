"""Why a game cannot be opened, or a request in one is refused."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.engine.solver import Obstacle
from bot.errors import InputError, UsageError


class PlayFault(Enum):
    NO_OPEN_GAME = auto()
    GAME_ERASED = auto()
    NOT_YOURS = auto()
    NO_HINTS = auto()
    ONLY_BLOCKED_WAYS = auto()
    END_IS_BLOCKED = auto()
    VOIDED = auto()
    NOT_SHAREABLE = auto()
    OTHER_SERVERS_PUZZLE = auto()
    PLAYED_BEFORE_ERASING = auto()
    TRIED_BEFORE_ERASING = auto()
    ARCHIVE_EMPTY = auto()
    NEVER_OPENED = auto()
    NOT_IN_ARCHIVE = auto()
    BAD_LENGTH = auto()
    NO_PUZZLE_OF_LENGTH = auto()
    ALL_PUZZLES_GUARDED = auto()
    PAIR_IS_GUARDED = auto()
    PAIR_TOO_CLOSE = auto()
    PAIR_TOO_FAR = auto()
    PAIR_IS_UNEVEN = auto()
    PAIR_IS_QUIET = auto()
    NO_CLUES = auto()
    RUNG_WITHOUT_CLUE = auto()
    NO_HUNT = auto()
    TOO_MANY_GAMES = auto()
    TOO_MANY_HINTS = auto()


@dataclass(eq=False)
class PlayError(InputError):
    """`asked` is a puzzle's number or length, and `offered` is one that would work."""

    fault: PlayFault
    asked: int = 0
    offered: int = 0


@dataclass(eq=False)
class NoLadderError(InputError):
    """No ladder joins a pair that someone chose."""

    obstacle: Obstacle


class EmptyGuessError(UsageError):
    """A guess holds no word."""
