"""What a finish adds to the counts, and what of them a player may see."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import pairwise
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from bot.engine.graph import meet
from bot.engine.lexicon import Lexicon
from bot.engine.puzzles.pool import Puzzle
from bot.features.hunts.rules import FACE_DOWN, hunt_of
from bot.features.play.rules.coach import answer_to, masked_ladder
from bot.features.play.rules.game import Game, Ladder, Status
from bot.runtime.clock import DAY

KEPT_FOR = 30 * DAY
SMALLEST_CROWD = 2  # What only one player did is theirs, and is not shown.
LONGEST_ROUTE = 600  # In characters. PostgreSQL cannot index a much longer one.
DISTANCES_REMEMBERED = 20_000


class Kind(StrEnum):
    FINISH = "finish"
    STEP = "step"
    ROUTE = "route"


class Taken(NamedTuple):
    """A step or a whole route, and how many players took it."""

    words: Ladder
    players: int


@dataclass(frozen=True, slots=True)
class Counts:
    """`own_steps` has a count for each step of one ladder. `steps` are the commonest, in order."""

    players: int
    own_steps: Sequence[int]
    route: Taken | None
    steps: Sequence[Taken]


@dataclass(frozen=True, slots=True)
class Crowd:
    """`route` is the commonest, and `turn` the commonest step that came no closer."""

    players: int
    own_steps: Sequence[int] = ()
    route: Taken | None = None
    turn: Taken | None = None
    is_first: bool = False


def may_have_crowd(game: Game) -> bool:
    """Whether it is a finished game of what may be a server's daily, or the world's."""
    return game.status is not Status.PLAYING and (game.daily is not None or game.is_global)


def counted_in(game: Game) -> list[tuple[Kind, str]]:
    """The counts that a finish adds to. They are sorted, so that two writes cannot deadlock."""
    keys = {(Kind.FINISH, ""), *((Kind.STEP, " ".join(step)) for step in pairwise(game.ladder))}
    if game.status is Status.SOLVED and len(route := " ".join(game.ladder)) <= LONGEST_ROUTE:
        keys.add((Kind.ROUTE, route))
    return sorted(keys)


def crowd_of(
    counts: Counts, puzzle: Puzzle, word_set: str, own: Ladder, blocked: Set[str], lexicon: Lexicon
) -> Crowd:
    """Finds the wrong turn, and masks each rude or blocked word not in the reader's `own`."""

    def is_wrong_turn(step: Taken) -> bool:
        before, after = (_steps(lexicon, word_set, word, puzzle.end) for word in step.words)
        return before is not None and (after is None or after >= before)

    def sayable(taken: Taken | None) -> Taken | None:
        if taken is None or taken.players < SMALLEST_CROWD:
            return None
        unsaid = {word for word in taken.words if word in blocked or word in lexicon.quiet}
        return taken._replace(words=masked_ladder(taken.words, unsaid - {*own, puzzle.end}))

    shared = (step for step in counts.steps if step.players >= SMALLEST_CROWD)
    turn = next(filter(is_wrong_turn, shared), None)
    return Crowd(counts.players, counts.own_steps, sayable(counts.route), sayable(turn))


def crowd_for(
    counts: Counts, game: Game, finished: list[Game], now: int, blocked: Set[str], lexicon: Lexicon
) -> Crowd:
    """The crowd as the game's player may see it. `finished` has their games of the puzzle."""
    crowd = crowd_of(counts, game.puzzle, game.word_set, game.ladder, blocked, lexicon)
    if (crowd.route or crowd.turn) and hunt_of(game, finished, now, blocked, False, lexicon).is_on:
        return during_hunt(crowd, game, finished, blocked, lexicon)
    return crowd


def during_hunt(
    crowd: Crowd, game: Game, finished: list[Game], blocked: Set[str], lexicon: Lexicon
) -> Crowd:
    """Turns face down whatever would give away a word of a ladder at par that is still to be found.

    Its other new words go face down too, since each is one letter from the next.
    """
    puzzle = game.puzzle
    known = {puzzle.start, puzzle.end}.union(*(each.ladder for each in finished if each.is_at_par))
    if any(each.shows_answer for each in finished):
        known.update(answer_to(puzzle, blocked - known, lexicon))

    def is_to_be_found(word: str) -> bool:
        if word in known or word not in lexicon:
            return False
        steps = [_steps(lexicon, game.word_set, word, end) for end in (puzzle.start, puzzle.end)]
        return None not in steps and sum(filter(None, steps)) <= puzzle.par

    def hidden(taken: Taken | None) -> Taken | None:
        if taken is None or is_own(taken, game.ladder) or not any(map(is_to_be_found, taken.words)):
            return taken
        words = (word if word in known else FACE_DOWN * len(word) for word in taken.words)
        return taken._replace(words=tuple(words))

    return replace(crowd, route=hidden(crowd.route), turn=hidden(crowd.turn))


def face_up_only(crowd: Crowd) -> Crowd:
    route, turn = (
        None if taken and is_face_down(taken) else taken for taken in (crowd.route, crowd.turn)
    )
    return replace(crowd, route=route, turn=turn)


def is_own(taken: Taken, ladder: Ladder) -> bool:
    return taken.words in {ladder, *pairwise(ladder)}


def is_face_down(taken: Taken) -> bool:
    return any(word.startswith(FACE_DOWN) for word in taken.words)


@cached(LRUCache(DISTANCES_REMEMBERED), key=lambda lexicon, *search: search, lock=Lock())
def _steps(lexicon: Lexicon, word_set: str, word: str, end: str) -> int | None:
    """Every finisher of a puzzle asks about the same few words, and a word set never changes."""
    meeting = meet(lexicon.graph(len(word), typed={word, end}), word, end)
    return meeting.steps if meeting else None
