"""Drawing a puzzle from a server's words. These may run in a worker, so they take plain values."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from random import Random
from typing import NamedTuple

from bot.engine.puzzles.fairness import Pair
from bot.engine.puzzles.pool import Puzzle
from bot.engine.snapshot import Snapshot
from bot.features.play.rules.errors import PlayError, PlayFault
from bot.features.play.rules.game import Ladder
from bot.features.words.rules.vocabulary import Vocabulary


class Drawn(NamedTuple):
    """A puzzle that is not stored yet, and the words that it is to accept."""

    puzzle: Puzzle
    words: Snapshot


def draw_daily(
    length: int, day: date, earlier: Sequence[Ladder], rng: Random, words: Vocabulary
) -> Drawn:
    pool = words.playable_pool(length)
    return Drawn(pool.draw_daily(day, earlier, rng), pool.words)


@dataclass(frozen=True, slots=True)
class CasualDraw:
    """Asks for an unranked puzzle. Unless `is_length_exact`, the nearest length will do."""

    length: int
    is_length_exact: bool
    par: int | None
    guarded: list[Puzzle]
    seen: set[Pair]
    rng: Random

    def draw(self, words: Vocabulary) -> Drawn:
        pool = words.playable_pool(self.length)
        if self.is_length_exact and pool.length != self.length:
            raise PlayError(PlayFault.NO_PUZZLE_OF_LENGTH, self.length, pool.length)
        puzzle = pool.draw_casual(self.par, self.guarded, self.seen, self.rng)
        if puzzle is None:
            raise PlayError(PlayFault.ALL_PUZZLES_GUARDED)
        return Drawn(puzzle, pool.words)
