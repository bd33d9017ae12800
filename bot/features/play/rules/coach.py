"""What exact distances can tell a player: hints during a game, and a review after it."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import pairwise, takewhile

from bot.engine.best import best_ladder
from bot.engine.familiarity import EVERYDAY_LEVEL, FAMILIAR_LEVEL
from bot.engine.graph import Graph, meet
from bot.engine.lexicon import Lexicon
from bot.engine.puzzles.pool import Puzzle
from bot.engine.words import MASK, masked
from bot.features.play.rules.errors import PlayError, PlayFault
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
    """`first_slip` is None if there was none, or if only a blocked word would have been better."""

    marks: tuple[Mark, ...]
    first_slip: Slip | None

    @property
    def is_flawless(self) -> bool:
        return all(mark is Mark.CLOSER for mark in self.marks)


@dataclass(frozen=True, slots=True)
class Caveats:
    """What goes with a hint: whether its word is rare, and a word worth going back to.

    `extra_steps` is how much longer its way is than one through rare words.
    """

    is_rare: bool
    undo_to: str | None
    extra_steps: int = 0


@dataclass(frozen=True, slots=True)
class Clues:
    """The clues of the coming rungs, in order. They stop at a word that has none."""

    texts: tuple[str, ...]
    leads_back: bool = False


def next_hint(game: Game, blocked: Set[str], lexicon: Lexicon) -> Hint | None:
    """Returns the next hint for the current word, or None if the player has seen both stages.

    It names a word already played only if every shortest way leads back, and then has no stage 2.
    `blocked` words are still accepted in a game that began before the block, but are never named.
    """
    if known := game.hint:
        return None if known.is_last_for(game.ladder) else replace(known, stage=2)
    return Hint(game.ladder[-1], way_on(game, blocked, lexicon)[1], stage=1)


def way_on(game: Game, blocked: Set[str], lexicon: Lexicon) -> Ladder:
    """The ladder from the player's word to the target that hints and clues both follow."""
    graph, word, end = _for_hints(game, blocked, lexicon), game.ladder[-1], game.puzzle.end
    if (best := best_ladder(graph, lexicon, word, end)) is None:
        raise PlayError(PlayFault.ONLY_BLOCKED_WAYS)
    onward = best_ladder(graph.without(set(game.ladder[:-1])), lexicon, word, end)
    way = onward if onward and len(onward.ladder) == len(best.ladder) else best
    return way.ladder


def clues_along(way: Ladder, game: Game, blocked: Set[str], book: Mapping[str, str]) -> Clues:
    if way[1] in game.ladder:
        return Clues((), leads_back=True)
    rungs = takewhile(lambda word: word in book and word not in game.ladder, way[1:-1])
    return Clues(tuple(masked(book[word], blocked, MASK) for word in rungs))


def answer_to(puzzle: Puzzle, blocked: Set[str], lexicon: Lexicon) -> Ladder:
    """Returns a ladder at par that has no blocked word, or else the usual one with those masked."""
    if not blocked.isdisjoint(puzzle.ladder[1:-1]):
        graph = _graph(lexicon, puzzle.ladder).without(blocked - {puzzle.start, puzzle.end})
        other = best_ladder(graph, lexicon, puzzle.start, puzzle.end)
        if other and len(other.ladder) == len(puzzle.ladder):
            return masked_ladder(other.ladder, blocked)
    return masked_ladder(puzzle.ladder, blocked)


def masked_ladder(ladder: Ladder, blocked: Set[str]) -> Ladder:
    return tuple(MASK * len(word) if word in blocked else word for word in ladder)


def caveats(game: Game, hint: Hint, blocked: Set[str], lexicon: Lexicon) -> Caveats:
    """Notes what the hint's way costs, and whether undoing, which is free, is shorter."""
    graph, end = _for_hints(game, blocked, lexicon), game.puzzle.end
    left = [_steps(graph, word, end) for word in game.ladder]
    totals = [step + steps for step, steps in enumerate(left)]
    best = max(step for step, total in enumerate(totals) if total == min(totals))
    fewest = _steps(_sayable(game, blocked, lexicon), game.ladder[-1], end)
    return Caveats(
        is_rare=not lexicon.is_everyday(hint.next_word),
        undo_to=None if best == game.steps else game.ladder[best],
        extra_steps=left[-1] - fewest,
    )


def review_at_par(game: Game, quiet: Set[str]) -> Review | None:
    """Reviews a ladder at par without a search, or returns None if the game needs one.

    Par ignores quiet words, so a ladder that has one may be at par and still have a wasted step.
    """
    if game.is_at_par and quiet.isdisjoint(game.ladder):
        return Review((Mark.CLOSER,) * game.steps, None)
    return None


def review(game: Game, blocked: Set[str], lexicon: Lexicon) -> Review:
    left = _steps_left(game, lexicon)
    marks = tuple(Mark(after - before) for before, after in pairwise(left))
    if not game.mode.shows_answer:
        return Review(marks, None)
    for step, mark in enumerate(marks, start=1):
        if mark is not Mark.CLOSER:
            graph = _sayable(game, blocked, lexicon)
            word, end = game.ladder[step - 1], game.puzzle.end
            if better := _better_word(graph, lexicon, word, end, left[step]):
                return Review(marks, Slip(step, game.ladder[step], better))
    return Review(marks, None)


def _better_word(graph: Graph, lexicon: Lexicon, word: str, end: str, most: int) -> str | None:
    """The word to play next, to reach `end` within `most` steps. An everyday one if possible."""
    way = best_ladder(graph, lexicon, word, end)
    if way is None or len(way.ladder) - 1 > most:
        return None
    best = way.ladder[1]
    if best == end or lexicon.is_everyday(best):
        return best
    everyday = [
        (meeting.steps, lexicon.level(other), other)
        for other in graph.admit({*filter(lexicon.is_everyday, graph.links(word))})
        if (meeting := meet(graph, other, end, most - 1))
    ]
    return min(everyday)[-1] if everyday else best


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


def _sayable(game: Game, blocked: Set[str], lexicon: Lexicon) -> Graph:
    """The graph without the blocked words, except those that are on the player's board already."""
    graph, unsaid = _graph(lexicon, game.ladder), blocked - {*game.ladder, game.puzzle.end}
    return graph.without(unsaid) if unsaid else graph


def _for_hints(game: Game, blocked: Set[str], lexicon: Lexicon) -> Graph:
    """Keeps to everyday words and the player's own, unless only rare ones lead to the target."""
    sayable, known = _sayable(game, blocked, lexicon), {*game.ladder, game.puzzle.end}
    # The words that have clues are the familiar ones.
    for level in [FAMILIAR_LEVEL, EVERYDAY_LEVEL] if game.has_clues else [EVERYDAY_LEVEL]:
        graph = _up_to_level(level, known, sayable, lexicon)
        if meet(graph, game.ladder[-1], game.puzzle.end):
            return graph
    return sayable


def _up_to_level(level: int, known: Set[str], graph: Graph, lexicon: Lexicon) -> Graph:
    return graph.where(lambda words: {w for w in words if w in known or lexicon.level(w) <= level})


def _steps(graph: Graph, word: str, end: str) -> int:
    """The words of a ladder all lead to the target or none does, so 0 can stand for no way."""
    meeting = meet(graph, word, end)
    return meeting.steps if meeting else 0
