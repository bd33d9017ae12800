"""What exact distances can tell a player: hints during a game, and a review after it."""

from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import pairwise

from bot.engine.best import best_ladder
from bot.engine.graph import Graph, meet
from bot.engine.lexicon import Lexicon
from bot.features.play.rules.game import Game, Hint, Ladder


class Mark(IntEnum):
    """How a move changed the distance to the target."""

    CLOSER = -1
    LEVEL = 0
    FURTHER = 1


@dataclass(frozen=True, slots=True)
class Slip:
    step: int
    played: str
    better: str


@dataclass(frozen=True, slots=True)
class Review:
    marks: tuple[Mark, ...]
    first_slip: Slip | None


@dataclass(frozen=True, slots=True)
class Caveats:
    """What goes with a hint: whether its word is rare, and a word worth going back to."""

    is_rare: bool
    undo_to: str | None


def next_hint(game: Game, lexicon: Lexicon) -> Hint | None:
    """Returns the next hint for the current word, or None if the player has seen both stages.

    It names a word already played only if every shortest way leads back, and then has no stage 2.
    """
    if known := game.hint:
        return None if known.is_last_for(game.ladder) else replace(known, stage=2)
    graph, word, end = _graph(lexicon, game.ladder), game.ladder[-1], game.puzzle.end
    best = _best_way(graph, lexicon, word, end)
    onward = best_ladder(graph.without(set(game.ladder[:-1])), lexicon, word, end)
    way = onward.ladder if onward and len(onward.ladder) == len(best) else best
    return Hint(word, way[1], stage=1)


def caveats(game: Game, hint: Hint, lexicon: Lexicon) -> Caveats:
    """Notes whether the hint's word is rare, and whether undoing, which is free, is shorter."""
    totals = [step + left for step, left in enumerate(_steps_left(game, lexicon))]
    best = max(step for step, total in enumerate(totals) if total == min(totals))
    return Caveats(
        is_rare=not lexicon.is_everyday(hint.next_word),
        undo_to=None if best == game.steps else game.ladder[best],
    )


def review(game: Game, lexicon: Lexicon) -> Review:
    marks = tuple(Mark(after - before) for before, after in pairwise(_steps_left(game, lexicon)))
    for step, mark in enumerate(marks, start=1):
        if mark is not Mark.CLOSER:
            graph, word = _graph(lexicon, game.ladder), game.ladder[step - 1]
            better = _best_way(graph, lexicon, word, game.puzzle.end)[1]
            return Review(marks, Slip(step, game.ladder[step], better))
    return Review(marks, None)


def _steps_left(game: Game, lexicon: Lexicon) -> list[int]:
    """Returns the fewest steps to the target from each word of the ladder."""
    graph, ladder, end = _graph(lexicon, game.ladder), game.ladder, game.puzzle.end
    left: list[int] = []
    for step, word in enumerate(ladder):
        meeting = meet(graph, word, end)
        assert meeting, "a player can always go back to the start, which has a ladder"
        if ladder[-1] == end and meeting.steps == game.steps - step:
            return [*left, *range(meeting.steps, -1, -1)]  # Every later step was one closer.
        left.append(meeting.steps)
    return left


def _graph(lexicon: Lexicon, ladder: Ladder) -> Graph:
    return lexicon.graph(len(ladder[0]), typed=set(ladder))


def _best_way(graph: Graph, lexicon: Lexicon, word: str, end: str) -> Ladder:
    ways = best_ladder(graph, lexicon, word, end)
    assert ways, "a player can always go back to the start, which has a ladder"
    return ways.ladder
