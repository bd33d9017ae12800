"""How hard a puzzle is for its par, from how likely a player is to walk straight to the end."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from enum import StrEnum

from bot.engine.graph import Graph
from bot.engine.words import differences

# How much a step appeals, by whether it puts a letter right, changes nothing, or spoils one.
APPEAL = {-1: 8.0, 0: 1.0, 1: 0.25}


class Difficulty(StrEnum):
    """The values are stored, so do not change them. Only a chosen pair can need `RARE_WORDS`."""

    GENTLE = "gentle"
    MEDIUM = "medium"
    HARD = "hard"
    RARE_WORDS = "rare words"


GRADES = (Difficulty.GENTLE, Difficulty.MEDIUM, Difficulty.HARD)


def grade_among(bits: float, others: Sequence[float]) -> Difficulty:
    """Grades a surprise by the third of `others`, which are sorted, that it falls in.

    >>> [grade_among(bits, [1, 2, 3, 4, 5, 6]).value for bits in (2, 3, 5)]
    ['gentle', 'medium', 'hard']
    >>> grade_among(2, [2, 2, 2]).value, grade_among(2, []).value
    ('medium', 'medium')
    """
    place = (bisect_left(others, bits) + bisect_right(others, bits) + 1) / 2
    return grade_at(place / (len(others) + 1))


def grade_at(share: float) -> Difficulty:
    """The grade of a puzzle that is harder than this share of the others."""
    return GRADES[int(share * len(GRADES))]


def surprise(graph: Graph, layers: Sequence[set[str]]) -> float:
    """Returns -log2 of the chance that steps picked by their appeal stay within `layers`.

    So a detour, a scarcity of routes and a tempting dead end each add to it.
    """
    [end] = layers[-1]
    chance_from = {end: 1.0}
    steps_from = {word: graph.around([word]) for layer in layers[:-1] for word in layer}
    wrong_letters = {word: differences(word, end) for word in layers[0].union(*steps_from.values())}
    for place in reversed(range(len(layers) - 1)):
        behind = layers[place - 1] if place else set()
        for word in layers[place]:
            appeals = {
                step: APPEAL[wrong_letters[step] - wrong_letters[word]]
                for step in steps_from[word] - behind
            }
            onward = (
                appeals[step] * chance_from[step] for step in layers[place + 1] & appeals.keys()
            )
            chance_from[word] = math.fsum(onward) / math.fsum(appeals.values())
    [start] = layers[0]
    return -math.log2(chance_from[start])
