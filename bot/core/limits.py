"""How much of a word list we take on."""

from dataclasses import dataclass

MEGABYTE = 2**20
ENTRIES_PER_WORD = 4  # Room for duplicates, comments and blank lines.


@dataclass(frozen=True, slots=True)
class Limits:
    """`size` also holds after unpacking. `links` are pairs of neighbors, and `branches` the
    steps that one search may weigh in ranking its ladders.
    """

    size: int
    words: int
    letters: int
    links: int
    branches: int

    @property
    def entries(self) -> int:
        return self.words * ENTRIES_PER_WORD


LOCAL = Limits(256 * MEGABYTE, words=10_000_000, letters=64, links=10_000_000, branches=5_000_000)
# Two words of 32 letters still fit in a button's custom_id.
UPLOAD = Limits(64 * MEGABYTE, words=500_000, letters=32, links=2_000_000, branches=200_000)
