"""How familiar a word is, on SCOWL's scale of levels: 10 is common, and 80 is obscure."""

import math
from collections import Counter
from collections.abc import Mapping

Levels = Mapping[str, float]

COMMONEST_LEVEL = 10
FAMILIAR_LEVEL = 20
EVERYDAY_LEVEL = 35

# The top fifth of a list is familiar, within these bounds. English has about the upper one.
FEWEST_FAMILIAR, MOST_FAMILIAR = 2_000, 10_000
EVERYDAY_PER_FAMILIAR = 4

# Levels are multiples of this, which floats add exactly, so equally familiar ladders always tie.
_GRAIN = 1 / 256


def levels_by_count(counts: Mapping[str, float]) -> dict[str, float]:
    """Gives each word a level by the rank of its count. If all are equal, all are familiar.

    >>> levels = levels_by_count({"the": 900, "cat": 20, "gib": 1})
    >>> levels["the"] < levels["cat"] < levels["gib"] <= FAMILIAR_LEVEL
    True
    """
    familiar = min(max(len(counts) // 5, FEWEST_FAMILIAR), MOST_FAMILIAR)
    level_of: dict[float, float] = {}
    rank = 0
    for count, tied in sorted(Counter(counts.values()).items(), reverse=True):
        rank += tied  # Ties take their last rank, or a long tail of 1s would be familiar.
        level_of[count] = _level(rank, familiar) if level_of else COMMONEST_LEVEL
    return {word: level_of[count] for word, count in counts.items()}


def _level(rank: int, familiar: int) -> float:
    if rank <= familiar:
        level = COMMONEST_LEVEL + (FAMILIAR_LEVEL - COMMONEST_LEVEL) * math.log(rank, familiar)
    else:
        beyond = math.log(rank / familiar, EVERYDAY_PER_FAMILIAR)
        level = FAMILIAR_LEVEL + (EVERYDAY_LEVEL - FAMILIAR_LEVEL) * beyond
    return round(level / _GRAIN) * _GRAIN
