"""How hard a puzzle is, from how likely a plausible player is to walk straight to par."""

import math
from collections.abc import Sequence, Set
from enum import StrEnum

from bot.engine.graph import Graph
from bot.engine.words import differences

# How much a step appeals, by whether it puts a letter right, changes nothing, or spoils one.
APPEAL = {-1: 8.0, 0: 1.0, 1: 0.25}
# The bits of surprise at which each rating begins. They divide a year of dailies about evenly.
MEDIUM_FROM, HARD_FROM = 3.0, 5.5


class Difficulty(StrEnum):
    """The values are stored, so do not change them. Only a chosen pair can need `RARE_WORDS`."""

    GENTLE = "gentle"
    MEDIUM = "medium"
    HARD = "hard"
    RARE_WORDS = "rare words"

    @classmethod
    def of(cls, bits: float) -> "Difficulty":
        if bits >= HARD_FROM:
            return cls.HARD
        return cls.MEDIUM if bits >= MEDIUM_FROM else cls.GENTLE


def surprise(graph: Graph, layers: Sequence[Set[str]]) -> float:
    """Returns -log2 of the chance that steps picked by their appeal stay within `layers`.

    So a detour, a scarcity of routes and a tempting dead end each add to it.
    """
    [end] = layers[-1]
    chance_from = {end: 1.0}
    for place in reversed(range(len(layers) - 1)):
        behind = layers[place - 1] if place else set()
        for word in layers[place]:
            wrong_letters = differences(word, end)
            appeals = {
                step: APPEAL[differences(step, end) - wrong_letters]
                for step in graph.around([word]) - behind
            }
            onward = (
                appeals[step] * chance_from[step] for step in layers[place + 1] & appeals.keys()
            )
            chance_from[word] = math.fsum(onward) / math.fsum(appeals.values())
    [start] = layers[0]
    return -math.log2(chance_from[start])
