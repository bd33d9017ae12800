"""What becomes of a question that touches an open puzzle."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from bot.core.game import Daily, Game, Status
from bot.engine.puzzles import Puzzle
from bot.engine.query import Query
from bot.engine.spoilers import touches
from bot.runtime.clock import HOUR

PLAYS_THERE_FOR = 30 * 24 * HOUR


@dataclass(frozen=True, slots=True)
class Spoiler:
    """An open daily, or a game in an open duel. `is_current` unless in its last hour.

    An answer that touches it and is not withheld is still given only in private.
    """

    subject: Daily | Game
    closes_at: int
    is_withheld: bool
    is_current: bool = True

    @classmethod
    def of_daily(cls, daily: Daily, is_finished: bool, now: int) -> Self:
        return cls(daily, daily.day.closes_at, not is_finished, now < daily.day.ends_at)

    @classmethod
    def of_duel(cls, game: Game, lapses_at: int, asker_id: int) -> Self:
        """A bystander may know the answer, but not put it in front of the two who are playing."""
        return cls(game, lapses_at, game.user_id == asker_id and game.status is Status.PLAYING)

    @property
    def puzzle(self) -> Puzzle:
        return self.subject.puzzle


def strictest(spoilers: Iterable[Spoiler], question: Query | str) -> Spoiler | None:
    """Of those that `question` touches."""
    touched = [s for s in spoilers if touches(question, s.puzzle.start, s.puzzle.end)]
    return max(touched, key=lambda spoiler: spoiler.is_withheld, default=None)
