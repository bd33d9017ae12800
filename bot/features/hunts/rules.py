"""What a player has turned up of the ladders at par, and what is still face down."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, replace
from enum import Enum, auto
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from bot.engine.lexicon import Lexicon
from bot.engine.puzzles.pool import Puzzle
from bot.engine.query import Query
from bot.engine.route_map import RouteMap, route_map
from bot.engine.solver import Solution
from bot.features.play.rules.coach import answer_to
from bot.features.play.rules.game import Game, Ladder, Status

HUNT = "hunt"
MAP_WORDS_ACROSS = 60
PUZZLES_REMEMBERED = 1000
MAPS_REMEMBERED = 500
FACE_DOWN = "?"  # A word that is face down is named by this and a number.


class Outcome(Enum):
    """What a solved climb adds to its hunt."""

    NEW = auto()
    LAST_OF_GOAL = auto()
    BONUS = auto()
    KNOWN = auto()
    SHOWN = auto()
    OVER_PAR = auto()


@dataclass(frozen=True, slots=True)
class Progress:
    """How many ladders of one kind there are, and how many the player found or was shown."""

    total: int = 0
    found: int = 0
    shown: int = 0

    @property
    def left(self) -> int:
        return self.total - self.found - self.shown


@dataclass(frozen=True, slots=True)
class Hunt:
    """`goal` counts the ladders at par in everyday words, and `bonus` those with a rare word.

    While it `is_on`, the words of its `map` that the player has not seen are face down.
    """

    found: tuple[Ladder, ...] = ()
    goal: Progress = Progress()
    bonus: Progress = Progress()
    is_on: bool = False
    map: RouteMap | None = None
    outcome: Outcome | None = None
    result_game_id: int | None = None
    blocked: Set[str] = frozenset()  # No meaning that has one of these words is shown.

    @property
    def total(self) -> int:
        return self.goal.total + self.bonus.total


class _Totals(NamedTuple):
    """How many ladders there are at par, and how many of those have no rare word."""

    ladders: int
    everyday: int


def is_climb(game: Game) -> bool:
    return game.mode.key == HUNT


def has_hunt(game: Game) -> bool:
    return is_climb(game) or (game.mode.has_hunt and game.status is not Status.PLAYING)


def adds_nothing(climb: Game, finished: list[Game]) -> bool:
    """Whether the climb is the player's last finish, and was over par or a repeat."""
    if climb.status is not Status.SOLVED or climb.id != finished[-1].id:
        return False
    return not climb.is_at_par or climb.ladder in (game.ladder for game in finished[:-1])


def is_ended(finished: Iterable[Game]) -> bool:
    return any(is_climb(game) and game.status is Status.GAVE_UP for game in finished)


def hunt_of(
    game: Game, finished: list[Game], now: int, blocked: Set[str], with_map: bool, lexicon: Lexicon
) -> Hunt:
    """`finished` has the player's finished games of the puzzle, oldest first."""
    puzzle = game.puzzle
    own = {word for each in finished if each.is_at_par for word in each.ladder}
    avoided = {w for w in blocked if len(w) == len(puzzle.start)} - {*own, puzzle.start, puzzle.end}
    query = _query(puzzle, avoided)
    if not _count_at_par(lexicon, game.word_set, query, puzzle.par).ladders:
        return Hunt()
    answer = answer_to(puzzle, avoided, lexicon)
    seen = {
        ladder: was_found
        for ladder, was_found in _ladders_seen(finished, answer).items()
        if avoided.isdisjoint(ladder)
    }
    goal, bonus = goal_and_bonus(puzzle, game.word_set, seen, avoided, lexicon)
    is_open = has_hunt(game) and (game.closes_at is None or now < game.closes_at)
    hunt = Hunt(
        found=tuple(ladder for ladder, was_found in seen.items() if was_found),
        goal=goal,
        bonus=bonus,
        is_on=is_open and goal.left + bonus.left > 0 and not is_ended(finished),
        outcome=_outcome(game, finished, answer, goal, lexicon),
        result_game_id=max((each.id for each in finished if not is_climb(each)), default=None),
        blocked=blocked,
    )
    if not with_map:
        return hunt
    is_mappable = game.is_at_par and game.steps == puzzle.par
    first = game.ladder if is_mappable else next((e for e in seen if len(e) == len(answer)), ())
    whole = _map(lexicon, game.word_set, query, ())
    if not whole.has(first):
        whole = _map(lexicon, game.word_set, query, first)
    if not hunt.is_on:
        return replace(hunt, map=whole)
    known = {puzzle.start, puzzle.end, *first}.union(*seen)
    if goal.left:  # Until the goal is reached, every word that is face down is one of the goal's.
        everyday = _map(lexicon, game.word_set, query._replace(everyday=True), ())
        whole = _only(whole, known.union(*everyday.layers))
    return replace(hunt, map=_face_down(whole, known))


def goal_and_bonus(
    puzzle: Puzzle, word_set: str, seen: Mapping[Ladder, bool], avoided: Set[str], lexicon: Lexicon
) -> tuple[Progress, Progress]:
    """`seen` maps ladders at par with no `avoided` word to whether they were found or shown."""
    totals = _count_at_par(lexicon, word_set, _query(puzzle, avoided), puzzle.par)
    in_goal = [found for ladder, found in seen.items() if _is_everyday(ladder, lexicon)]
    others = [found for ladder, found in seen.items() if not _is_everyday(ladder, lexicon)]
    # The solver counts no ladder through a quiet word, but one that was typed is a find.
    quiet = sum(not lexicon.quiet.isdisjoint(ladder[1:-1]) for ladder in seen)
    goal = Progress(totals.everyday, in_goal.count(True), in_goal.count(False))
    bonus = Progress(totals.ladders - goal.total + quiet, others.count(True), others.count(False))
    return goal, bonus


def _query(puzzle: Puzzle, avoided: Set[str]) -> Query:
    return Query(puzzle.start, puzzle.end, avoid=tuple(sorted(avoided)))


def _is_everyday(ladder: Ladder, lexicon: Lexicon) -> bool:
    return all(lexicon.is_everyday(word) and word not in lexicon.quiet for word in ladder[1:-1])


@cached(LRUCache(PUZZLES_REMEMBERED), key=lambda lexicon, *puzzle: puzzle, lock=Lock())
def _count_at_par(lexicon: Lexicon, word_set: str, query: Query, par: int) -> _Totals:
    """Every finisher of a puzzle is told the same totals, and a word set never changes."""
    solutions = Solution(lexicon, query), Solution(lexicon, query._replace(everyday=True))
    return _Totals(*(each.count if each.steps == par else 0 for each in solutions))


@cached(LRUCache(MAPS_REMEMBERED), key=lambda lexicon, *puzzle: puzzle, lock=Lock())
def _map(lexicon: Lexicon, word_set: str, query: Query, including: Ladder) -> RouteMap:
    """A puzzle's finishers share one map, so it must never be changed in place."""
    return route_map(Solution(lexicon, query), across=MAP_WORDS_ACROSS, including=including)


def _ladders_seen(finished: Iterable[Game], answer: Ladder) -> dict[Ladder, bool]:
    """Maps each ladder at par that the player knows to whether they found it before seeing it."""
    seen: dict[Ladder, bool] = {}
    for game in finished:
        if game.is_at_par or game.shows_answer:
            seen.setdefault(game.ladder if game.is_at_par else answer, game.is_at_par)
    return seen


def _outcome(
    game: Game, finished: list[Game], answer: Ladder, goal: Progress, lexicon: Lexicon
) -> Outcome | None:
    if not is_climb(game) or game.status is not Status.SOLVED:
        return None
    if not game.is_at_par:
        return Outcome.OVER_PAR
    earlier = _ladders_seen((each for each in finished if each.id < game.id), answer)
    if game.ladder in earlier:
        return Outcome.KNOWN if earlier[game.ladder] else Outcome.SHOWN
    if not _is_everyday(game.ladder, lexicon):
        return Outcome.BONUS
    return Outcome.NEW if goal.left else Outcome.LAST_OF_GOAL


def _only(whole: RouteMap, words: Set[str]) -> RouteMap:
    return replace(
        whole,
        layers=[[word for word in layer if word in words] for layer in whole.layers],
        steps=[{step for step in steps if words >= {*step}} for steps in whole.steps],
    )


def _face_down(whole: RouteMap, known: Set[str]) -> RouteMap:
    words = [word for layer in whole.layers for word in layer]
    names = {word: word if word in known else f"{FACE_DOWN}{at}" for at, word in enumerate(words)}
    return replace(
        whole,
        layers=[[names[word] for word in layer] for layer in whole.layers],
        steps=[{(names[old], names[new]) for old, new in steps} for steps in whole.steps],
        best=[],
        hidden={name: word for word, name in names.items() if name != word},
    )
