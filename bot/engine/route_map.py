"""Arranging the shortest ladders as a map: words in layers, with the steps between them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise
from statistics import fmean

from bot.engine.solver import Solution
from bot.engine.words import ENGLISH

# These limits keep the map legible on a phone.
MAX_WORDS_ACROSS = 7
MAX_LETTERS_ACROSS = 42
MAX_LADDERS = 5000

Steps = set[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class RouteMap:
    """`steps[i]` joins `layers[i]` to `layers[i + 1]`. The map holds the best `shown` ladders.

    `traffic` is the share of players who took a step. `hidden` has the word behind each name that
    stands in for one, and is never shown.
    """

    layers: list[list[str]]
    steps: list[Steps]
    best: list[str]
    shown: int
    count: int
    options: str
    language: str = ENGLISH
    traffic: Mapping[tuple[str, str], float] = field(default_factory=dict)
    hidden: Mapping[str, str] = field(default_factory=dict)

    def has(self, ladder: Sequence[str]) -> bool:
        return all(step in each for step, each in zip(pairwise(ladder), self.steps, strict=False))


def route_map(
    solution: Solution, options: str = "", across: int = 0, including: Sequence[str] = ()
) -> RouteMap:
    """Adds ladders, best first, until one no longer fits. There must be at least one.

    A layer holds `across` words, or what fits a phone. `including` is a ladder to begin with.
    """
    best = solution.best
    across = across or _words_across(max(map(len, best)))
    layers: list[set[str]] = [{word} for word in including or best]
    steps: list[Steps] = [{step} for step in pairwise(including or best)]
    shown = 0
    for ladder in islice(solution.ladders(), MAX_LADDERS):
        if any(len(layer | {word}) > across for layer, word in zip(layers, ladder, strict=True)):
            break
        for layer, word in zip(layers, ladder, strict=True):
            layer.add(word)
        for between, step in zip(steps, pairwise(ladder), strict=True):
            between.add(step)
        shown += 1
    rows = _untangle(layers, steps)
    return RouteMap(rows, steps, best, shown, solution.count, options, solution.language)


def with_traffic(route: RouteMap, shares: Mapping[tuple[str, ...], float]) -> RouteMap:
    traffic = {
        step: share
        for steps in route.steps
        for step in steps
        if (share := shares.get(tuple(route.hidden.get(name, name) for name in step)))
    }
    return replace(route, traffic=traffic)


def busiest(route: RouteMap) -> RouteMap:
    """Narrows a map to fit a phone. It keeps `best`, and then the words with the most traffic."""
    busy: Counter[str] = Counter()
    for step, share in route.traffic.items():
        busy.update(dict.fromkeys(step, share))
    across = _words_across(len(route.layers[0][0]))
    kept = {
        word
        for layer in route.layers
        for word in sorted(layer, key=lambda word: (word not in route.best, -busy[word]))[:across]
    }
    while True:  # A word goes too if it has lost every way in, or every way on.
        steps = [{step for step in between if kept.issuperset(step)} for between in route.steps]
        entered = {route.layers[0][0], *(new for between in steps for _old, new in between)}
        left = {route.layers[-1][0], *(old for between in steps for old, _new in between)}
        if kept <= entered & left:
            break
        kept &= entered & left
    layers = [[word for word in layer if word in kept] for layer in route.layers]
    return replace(route, layers=layers, steps=steps)


def _words_across(length: int) -> int:
    return max(1, min(MAX_WORDS_ACROSS, MAX_LETTERS_ACROSS // length))


def _untangle(layers: list[set[str]], steps: list[Steps]) -> list[list[str]]:
    """Moves each word towards the words it is joined to, which leaves few crossing lines."""
    rows = [sorted(layer) for layer in layers]
    upward = [{(below, above) for above, below in between} for between in reversed(steps)]
    for _ in range(3):
        _sweep(rows[::-1], upward)
        _sweep(rows, steps)
    return rows


def _sweep(rows: list[list[str]], steps: list[Steps]) -> None:
    for (fixed, row), between in zip(pairwise(rows), steps, strict=True):
        pull = {word: fmean(fixed.index(a) for a, b in between if b == word) for word in row}
        row.sort(key=pull.__getitem__)
