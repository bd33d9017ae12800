"""A contest, and its standings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

ROWS_SHOWN = 5


@dataclass(frozen=True, slots=True)
class Contest:
    """`message_id` is that of its public card, once that is posted."""

    mode: ClassVar[str]

    id: int
    server_id: int
    channel_id: int
    message_id: int | None
    puzzle_id: int | None
    closes_at: int

    def is_open(self, now: int) -> bool:
        return now < self.closes_at

    def admits(self, user_id: int) -> bool:
        """Whether this person may play in it."""
        return True


@dataclass(frozen=True, slots=True)
class Entry:
    """`steps` is None for a player who gave up."""

    rank: int
    user_id: int
    name: str
    steps: int | None
    hints: int
    has_star: bool


@dataclass(frozen=True, slots=True)
class Standings:
    """`entries` are the first few, and then the reader's own if it is not among them."""

    entries: Sequence[Entry]
    finishers: int


def rank_of(points: int, tally: Mapping[int, int]) -> int:
    """`tally` says how many players have each score. Ties share a rank."""
    return 1 + sum(players for score, players in tally.items() if score > points)
