"""Limits on the size of a word list, and on the work of searching it."""

from dataclasses import dataclass

from bot.errors import Limit, LimitError

MEGABYTE = 2**20
ENTRIES_PER_WORD = 4  # Room for duplicates, comments and blank lines.


@dataclass(frozen=True, slots=True)
class Limits:
    """`size` also applies after unpacking. `links` counts pairs of neighbors, and `branches` the
    steps that one search may consider in ranking its ladders.
    """

    size: int
    words: int
    letters: int
    links: int
    branches: int
    steps: int

    @property
    def entries(self) -> int:
        return self.words * ENTRIES_PER_WORD

    def check_steps(self, steps: int) -> None:
        """Refuses too long a ladder: ranking takes time and memory by the square of its length."""
        if steps > self.steps:
            raise LimitError(Limit.STEPS, self.steps)

    def check_links(self, links: int, length: int | None = None) -> None:
        if links > self.links:
            raise LimitError(Limit.LINKS, self.links, links, length)


LOCAL = Limits(
    size=256 * MEGABYTE,
    words=10_000_000,
    letters=64,
    links=10_000_000,
    branches=5_000_000,
    steps=20_000,
)
UPLOAD = Limits(
    size=64 * MEGABYTE,
    words=500_000,
    letters=32,  # Two such words still fit in a button's custom_id.
    links=2_000_000,
    branches=200_000,
    steps=2000,
)
