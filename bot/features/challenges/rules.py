"""A challenge, and its limits."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bot.engine.puzzles.pool import Puzzle
from bot.errors import InputError
from bot.features.contests.rules import Contest, Standings
from bot.features.play.rules.game import Ladder
from bot.runtime.clock import DAY

CHALLENGE = "challenge"
OPEN_FOR, KEPT_FOR = DAY, 30 * DAY
# The solver refuses each open challenge's pair, so there must not be many.
MOST_OPEN_EACH, MOST_OPEN_IN_A_SERVER = 3, 20
MOST_KEPT_EACH = 500


class ChallengeFault(Enum):
    TOO_MANY_OWN = auto()
    TOO_MANY_HERE = auto()
    TOO_MANY_KEPT = auto()
    CLOSED = auto()
    OTHER_SERVER = auto()
    NOT_YOURS = auto()


@dataclass(eq=False)
class ChallengeError(InputError):
    fault: ChallengeFault


@dataclass(frozen=True, slots=True)
class Challenge(Contest):
    mode = CHALLENGE

    puzzle_id: int
    author_id: int | None
    puzzle: Puzzle
    is_own_pair: bool

    def ranks(self, user_id: int) -> bool:
        """Whoever chose the pair is not ranked, since they could have studied it first."""
        return not (self.is_own_pair and user_id == self.author_id)


@dataclass(frozen=True, slots=True)
class ChallengeView:
    """It has an `answer` only once it has closed."""

    challenge: Challenge
    author: str | None
    standings: Standings
    answer: Ladder | None


def check_room(open_ones: Sequence[Challenge], author_id: int, own_kept: int) -> None:
    if sum(each.author_id == author_id for each in open_ones) >= MOST_OPEN_EACH:
        raise ChallengeError(ChallengeFault.TOO_MANY_OWN)
    if len(open_ones) >= MOST_OPEN_IN_A_SERVER:
        raise ChallengeError(ChallengeFault.TOO_MANY_HERE)
    if own_kept >= MOST_KEPT_EACH:
        raise ChallengeError(ChallengeFault.TOO_MANY_KEPT)
