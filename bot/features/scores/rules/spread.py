"""How a set of results compares with par."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

LAST_BAND = 4


@dataclass(frozen=True, slots=True)
class Spread:
    """Each result's steps over par; None for one that was given up."""

    over_par: Sequence[int | None]

    @property
    def played(self) -> int:
        return len(self.over_par)

    @property
    def solved(self) -> int:
        return self.played - self.over_par.count(None)

    @property
    def share_at_par(self) -> float:
        """The fraction of the solved puzzles that were solved at par. There must be one."""
        return self.over_par.count(0) / self.solved

    @property
    def mean_over_par(self) -> float:
        return fmean(over for over in self.over_par if over is not None)

    def bands(self) -> dict[int | None, int]:
        """Counts the results by steps over par. The last band takes all that are higher.

        >>> Spread([0, 0, 1, 9, None]).bands()
        {0: 2, 1: 1, 2: 0, 3: 0, 4: 1, None: 1}
        """
        counts = Counter(None if over is None else min(over, LAST_BAND) for over in self.over_par)
        return {band: counts[band] for band in [*range(LAST_BAND + 1), None]}
