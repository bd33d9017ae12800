"""Drawing a puzzle from a server's words. These may run in a worker, so they take plain values."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import Enum, auto
from itertools import product
from random import Random
from typing import NamedTuple

from bot.engine.graph import shortest_layers
from bot.engine.lexicon import Lexicon
from bot.engine.puzzles.difficulty import Difficulty
from bot.engine.puzzles.fairness import PARS, Pair
from bot.engine.puzzles.pool import LENGTHS, Puzzle
from bot.engine.puzzles.themes import draw_themed
from bot.engine.query import Query
from bot.engine.snapshot import Snapshot
from bot.engine.solver import Solution
from bot.engine.tokens import spelled_for
from bot.engine.words import TURKISH
from bot.errors import InputError, NoPuzzleError, UnknownWordError
from bot.features.play.rules.errors import NoLadderError, PlayError, PlayFault
from bot.features.play.rules.game import Ladder
from bot.features.play.rules.moves import MAX_STEPS
from bot.features.words.rules.vocabulary import Vocabulary

CLUED_LENGTH, USUAL_CLUED_PAR = 4, 6
TRIES_FOR_CLUES = 20
# A clue is no fun again until about this many other clued ladders have been played.
CLUED_GAMES_REMEMBERED = 10


class Drawn(NamedTuple):
    """A puzzle that is not stored yet, and the words that it is to accept."""

    puzzle: Puzzle
    words: Snapshot


class Plan(NamedTuple):
    """The pair that an admin has chosen for a day."""

    start: str
    end: str
    title: str


class PlanFault(Enum):
    LOST_WORD = auto()
    LOST_LADDER = auto()


class DrawnDaily(NamedTuple):
    """`plan` is the admin's pair for the day, if any. A `fault` says why it was not used."""

    drawn: Drawn
    plan: Plan | None
    fault: PlanFault | None = None

    @property
    def title(self) -> str:
        return self.plan.title if self.plan and not self.fault else self.drawn.puzzle.title


def draw_as_planned(
    plan: Plan | None, draw: Callable[[Vocabulary], Drawn], words: Vocabulary
) -> DrawnDaily:
    if plan is None:
        return DrawnDaily(draw(words), None)
    try:
        return DrawnDaily(chosen_pair(plan.start, plan.end, False, words), plan)
    except UnknownWordError:
        return DrawnDaily(draw(words), plan, PlanFault.LOST_WORD)
    except InputError:
        return DrawnDaily(draw(words), plan, PlanFault.LOST_LADDER)


def draw_daily(
    length: int, day: date, earlier: Sequence[Ladder], rng: Random, words: Vocabulary
) -> Drawn:
    pool = words.playable_pool(length)
    themed = draw_themed(words.lexicon.themes, pool, day, earlier, rng, words.lexicon.blocked)
    return Drawn(themed or pool.draw_daily(day, earlier, rng), pool.words)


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

    def draw_several(self, pars: Sequence[int], words: Vocabulary) -> list[Drawn]:
        """Draws a different puzzle for each par, or for the usual one if the list lacks that."""
        drawn: list[Drawn] = []
        for par in pars:
            ends = ((each.puzzle.start, each.puzzle.end) for each in drawn)
            asked = replace(self, seen=self.seen | {(min(pair), max(pair)) for pair in ends})
            try:
                drawn.append(replace(asked, par=par).draw(words))
            except NoPuzzleError:
                drawn.append(asked.draw(words))
        return drawn

    def draw_with_clues(
        self, clued: frozenset[str], recent: frozenset[str], words: Vocabulary
    ) -> Drawn:
        """Of a few puzzles that have clues, it takes the one with the fewest `recent` words."""
        tries = (self.draw(words) for _try in range(TRIES_FOR_CLUES))
        usable = [drawn for drawn in tries if clued.issuperset(drawn.puzzle.ladder)]
        if not usable:
            raise PlayError(PlayFault.NO_CLUES)
        return min(usable, key=lambda drawn: len(recent.intersection(drawn.puzzle.ladder)))


def shape_like(puzzle: Puzzle) -> tuple[int, int]:
    """The length and par of another like it. A par that no fair puzzle may have becomes 0."""
    is_fair = puzzle.par in PARS and puzzle.difficulty is not Difficulty.RARE_WORDS
    return len(puzzle.start), puzzle.par if is_fair else 0


def not_listed(wanted: frozenset[str], words: Vocabulary) -> frozenset[str]:
    return frozenset(w for w in wanted if spelled_for(words.lexicon, w) not in words.lexicon)


def _as_listed(lexicon: Lexicon, typed: str) -> str:
    """A Turkish word that was typed in capitals has come with i for both I and İ."""
    word = spelled_for(lexicon, typed)
    if lexicon.language != TURKISH or word in lexicon or len(word) not in LENGTHS:
        return word
    spellings = map("".join, product(*("iı" if letter == "i" else letter for letter in word)))
    return next((each for each in spellings if each in lexicon), word)


def chosen_pair(start: str, end: str, is_public: bool, words: Vocabulary) -> Drawn:
    """Makes a puzzle of any two words that a ladder joins. A public one has no quiet end."""
    lexicon = words.lexicon
    query = Query(_as_listed(lexicon, start), _as_listed(lexicon, end))
    if len(query.start) != len(query.end):
        raise PlayError(PlayFault.PAIR_IS_UNEVEN)
    if len(query.start) not in LENGTHS:
        raise PlayError(PlayFault.BAD_LENGTH)
    if is_public and not lexicon.quiet.isdisjoint(query.stops):
        raise PlayError(PlayFault.PAIR_IS_QUIET)
    solution = Solution(lexicon, query)
    if solution.steps is None:
        raise NoLadderError(solution.obstacle())
    if solution.steps < PARS[0]:
        raise PlayError(PlayFault.PAIR_TOO_CLOSE)
    if solution.steps > MAX_STEPS:
        raise PlayError(PlayFault.PAIR_TOO_FAR, solution.steps, MAX_STEPS)
    pool = words.pool(len(query.start))
    puzzle = Puzzle(tuple(solution.best), Difficulty.RARE_WORDS, lexicon.language)
    everyday = Solution(lexicon, query._replace(everyday=True))
    if everyday.steps == solution.steps:
        graph = lexicon.graph(len(query.start), typed=set(query.stops)).where(
            lambda found: {w for w in found if w in query.stops or lexicon.is_everyday(w)}
        )
        difficulty = pool.difficulty(graph, shortest_layers(graph, query.start, query.end))
        puzzle = Puzzle(tuple(everyday.best), difficulty, lexicon.language)
    return Drawn(puzzle, pool.words)
