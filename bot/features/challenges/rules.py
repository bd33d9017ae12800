"""A challenge, its limits, and its standings."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bot.engine.puzzles.pool import Puzzle
from bot.errors import InputError
from bot.features.play.rules.game import Game, Ladder, points
from bot.runtime.clock import DAY

OPEN_FOR, KEPT_FOR = DAY, 30 * DAY
# Each open challenge holds the solver back, so there must not be many.
MOST_OPEN_EACH, MOST_OPEN_IN_A_SERVER = 3, 20
ROWS_SHOWN = 5


class ChallengeFault(Enum):
    TOO_MANY_OWN = auto()
    TOO_MANY_HERE = auto()
    CLOSED = auto()
    OTHER_SERVER = auto()
    NOT_YOURS = auto()


@dataclass(eq=False)
class ChallengeError(InputError):
    fault: ChallengeFault


@dataclass(frozen=True, slots=True)
class Challenge:
    id: int
    server_id: int
    channel_id: int
    message_id: int | None
    author_id: int | None
    puzzle_id: int
    puzzle: Puzzle
    closes_at: int
    is_own_pair: bool

    def ranks(self, user_id: int) -> bool:
        """Whoever chose the pair could have studied it first."""
        return not (self.is_own_pair and user_id == self.author_id)


@dataclass(frozen=True, slots=True)
class Entry:
    rank: int
    name: str
    game: Game


@dataclass(frozen=True, slots=True)
class ChallengeView:
    """It has an `answer` only once it has closed."""

    challenge: Challenge
    author: str | None
    entries: Sequence[Entry]
    answer: Ladder | None = None

    def shown_to(self, user_id: int | None) -> list[Entry]:
        """The first few entries, and then the player's own if it is not among them."""
        own = [entry for entry in self.entries[ROWS_SHOWN:] if entry.game.user_id == user_id]
        return [*self.entries[:ROWS_SHOWN], *own]


def check_room(open_ones: Sequence[Challenge], author_id: int) -> None:
    if sum(each.author_id == author_id for each in open_ones) >= MOST_OPEN_EACH:
        raise ChallengeError(ChallengeFault.TOO_MANY_OWN)
    if len(open_ones) >= MOST_OPEN_IN_A_SERVER:
        raise ChallengeError(ChallengeFault.TOO_MANY_HERE)


def standings(finished: Iterable[Game], names: Mapping[int, str]) -> list[Entry]:
    """Ranks by the daily's points. Ties share a rank, and a star goes first among them."""
    entries: list[Entry] = []
    for game in sorted(finished, key=lambda game: (-points(game), not game.has_star)):
        is_tied = bool(entries) and points(entries[-1].game) == points(game)
        rank = entries[-1].rank if is_tied else len(entries) + 1
        entries.append(Entry(rank, names[game.user_id], game))
    return entries
