"""Fair puzzles: nobody can beat par, and anybody can reach it with the words they know."""

from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache, reduce
from operator import or_
from random import Random

from bot.core.errors import InputError
from bot.core.familiarity import FAMILIAR_LEVEL
from bot.core.graph import Graph
from bot.core.lexicon import Lexicon
from bot.core.phrases import counted
from bot.core.query import Query
from bot.core.search import Search
from bot.core.spoilers import touches

Pair = tuple[str, str]  # In alphabetical order.

LENGTHS = range(3, 7)
PARS = range(2, 11)

# By word length, for Monday to Sunday. Three and five letters have too few pairs at par 6.
DAILY_PARS = {
    3: (3, 3, 4, 4, 4, 4, 4),
    4: (4, 4, 5, 5, 5, 6, 6),
    5: (3, 3, 4, 4, 4, 5, 5),
}

# For practice and duels.
USUAL_PAR = {3: 4, 4: 5, 5: 4, 6: 3}

# The help and the docs tell people to try these, so they must never be a spoiler.
_EXAMPLES = Query("cold", "warm"), Query("dog", "cat")


@dataclass(frozen=True, slots=True)
class Puzzle:
    """`ladder` is the official answer: par steps, in the most familiar words."""

    ladder: tuple[str, ...]

    @property
    def start(self) -> str:
        return self.ladder[0]

    @property
    def end(self) -> str:
        return self.ladder[-1]

    @property
    def par(self) -> int:
        return len(self.ladder) - 1


def draw_daily(
    lexicon: Lexicon, length: int, day: date, used: Sequence[Pair], rng: Random
) -> Puzzle:
    """An unused pair, at the day's par or else the nearest. `used` is oldest first."""
    par = DAILY_PARS[length][day.weekday()]
    pools = fair_pairs(lexicon, length)
    last_use = {pair: order for order, pair in enumerate(used)}
    for nearest in sorted(set(DAILY_PARS[length]), key=lambda other: abs(other - par)):
        if unused := [pair for pair in pools[nearest] if pair not in last_use]:
            return _puzzle(lexicon, rng.choice(unused), rng)
    # A draw from the older half, since simply repeating the series would make it predictable.
    by_age = sorted(pools[par], key=last_use.__getitem__)
    return _puzzle(lexicon, rng.choice(by_age[: len(by_age) // 2 + 1]), rng)


def draw_many(
    lexicon: Lexicon, length: int, par: int | None, count: int, rng: Random
) -> list[Puzzle]:
    """Different puzzles. With no `par`, at any that a daily of this length may have."""
    pools = fair_pairs(lexicon, length)
    pars = [par] if par else sorted(set(DAILY_PARS.get(length, DAILY_PARS[5])))
    pool = [pair for each in pars for pair in pools.get(each, ())]
    if len(pool) < count:
        raise _shortage(pools, length, par, len(pool))
    return [_puzzle(lexicon, pair, rng) for pair in rng.sample(pool, count)]


def draw_casual(
    lexicon: Lexicon,
    length: int,
    par: int | None,
    guarded: Collection[Puzzle],
    seen: Container[Pair],
    rng: Random,
) -> Puzzle:
    """One that gives no guarded puzzle away, and if possible that has not been seen."""
    if length not in LENGTHS:
        raise InputError(f"Puzzles have {LENGTHS[0]} to {LENGTHS[-1]} letters.")
    par = USUAL_PAR[length] if par is None else par
    pools = fair_pairs(lexicon, length)
    pool = pools.get(par, ())
    harmless = (
        pair
        for pair in sorted(rng.sample(pool, len(pool)), key=seen.__contains__)
        if not any(touches(Query(*pair), other.start, other.end) for other in guarded)
    )
    if pair := next(harmless, None):
        return _puzzle(lexicon, pair, rng)
    raise _shortage({**pools, par: ()}, length, par, 0)


def _shortage(
    pools: Mapping[int, Sequence[Pair]], length: int, par: int | None, have: int
) -> InputError:
    wanted = f"of {length} letters" + ("" if par is None else f" at par {par}")
    offer = ", ".join(f"{len(pairs):,} at par {each}" for each, pairs in pools.items() if pairs)
    found = counted(have, "fair puzzle") if have else "no fair puzzle"
    return InputError(f"I have {found} {wanted}. On offer: {offer or 'none'}.")


@lru_cache(maxsize=16)
def fair_pairs(lexicon: Lexicon, length: int) -> Mapping[int, Sequence[Pair]]:
    """By par, the pairs that are equally far apart in all words and in the familiar ones."""
    links, familiar = lexicon.links(length), _familiar_words(lexicon, length)
    familiar_links = {word: familiar.intersection(links[word]) for word in familiar}
    ends = sorted(familiar - lexicon.not_ends)
    pools = {}
    for par, by_any, by_familiar in zip(
        range(1, PARS.stop), _ends_at(links, ends), _ends_at(familiar_links, ends), strict=False
    ):
        if par in PARS:
            pools[par] = [
                (end, ends[other])
                for index, end in enumerate(ends)
                for other in _bits((by_any[end] & by_familiar[end]) >> index << index)
                if not any(touches(example, end, ends[other]) for example in _EXAMPLES)
            ]
    return pools


def _ends_at(links: Mapping[str, Iterable[str]], ends: Sequence[str]) -> Iterator[dict[str, int]]:
    """For 1, 2, 3, … steps: the ends exactly that far from each word, as bits of a number.

    It is a breadth-first search from every end at once.
    """
    within = dict.fromkeys(links, 0) | {end: 1 << index for index, end in enumerate(ends)}
    while True:
        wider = {
            word: reduce(or_, map(within.__getitem__, others), within[word])
            for word, others in links.items()
        }
        yield {end: wider[end] & ~within[end] for end in ends}
        within = wider


def _bits(number: int) -> Iterator[int]:
    while number:
        yield (highest := number.bit_length() - 1)
        number ^= 1 << highest


def _familiar_words(lexicon: Lexicon, length: int) -> set[str]:
    levels = lexicon.levels(length)
    return {word for word, level in levels.items() if level <= FAMILIAR_LEVEL} - lexicon.quiet


def _puzzle(lexicon: Lexicon, pair: Pair, rng: Random) -> Puzzle:
    start, end = rng.sample(pair, 2)
    familiar = _familiar_words(lexicon, len(start))
    graph = Graph(lexicon.links(len(start)).__getitem__, familiar.intersection)
    ladders = Search(graph, lexicon, start, end).shortest()
    assert ladders, "a fair pair has a familiar ladder"
    return Puzzle(ladders.best)
