"""A server's words: the built-in ones or its own list, and its admins' rulings on top."""

from collections.abc import Mapping
from functools import partial
from random import Random

from bot.core.rulings import Rulings
from bot.engine.familiarity import Levels
from bot.engine.lexicon import Index, Lexicon, Links
from bot.engine.limits import UPLOAD
from bot.engine.puzzles import LENGTHS, PuzzlePool
from bot.engine.snapshot import unpack

# A server's list as it is stored: the packed words of each length.
Packed = Mapping[int, str]

_LEXICON_BYTES = 200_000  # Its copies of the offensive-word lists, and its rulings.
_LETTER_BYTES = 2
_LARGE = 700_000  # Bytes stored: about 50,000 short words.


class _Amended(Lexicon):
    """The built-in words under rulings. It shares the index of each length that has none."""

    def __init__(self, base: Lexicon, rulings: Rulings) -> None:
        rulings = Rulings(rulings.allowed - base.blocked, rulings.blocked)
        self._base = base
        self.own_lengths = {*map(len, rulings.allowed | rulings.blocked)}
        super().__init__(
            partial(rulings.apply, base.levels),
            {*base.lengths, *map(len, rulings.allowed)},
            base.quiet,
            base.blocked | rulings.blocked,
            base.not_ends,
        )

    def levels(self, length: int) -> Levels:
        return super().levels(length) if length in self.own_lengths else self._base.levels(length)

    def starting_with(self, prefix: str, length: int) -> list[str]:
        if length in self.own_lengths:
            return super().starting_with(prefix, length)
        return self._base.starting_with(prefix, length)

    def _longer(self, length: int) -> Links:
        is_own = self.own_lengths & {length, length + 1}
        return super()._longer(length) if is_own else self._base._longer(length)

    def _index(self, length: int) -> Index:
        return super()._index(length) if length in self.own_lengths else self._base._index(length)


class Vocabulary:
    """A lexicon with its fair puzzles, found on first use."""

    def __init__(self, lexicon: Lexicon, rng: Random, stored_bytes: int = 0) -> None:
        self.lexicon = lexicon
        self._rng = rng
        self._stored_bytes = stored_bytes
        self._stocks: dict[int, PuzzlePool] = {}
        self._shared: dict[int, PuzzlePool] = {}
        self._understudy: Vocabulary | None = None

    @property
    def footprint(self) -> int:
        stocks = sum(stock.footprint for stock in [*self._stocks.values()])
        understudy = self._understudy.footprint if self._understudy else 0
        return self._stored_bytes + self.lexicon.footprint + stocks + understudy

    @property
    def is_large(self) -> bool:
        """Whether indexing or searching it may take long."""
        return self._stored_bytes > _LARGE

    def for_server(self, packed: Packed, rulings: Rulings) -> "Vocabulary":
        """Of the built-in vocabulary: what a server with this list, if any, makes of it."""
        lexicon = _Amended(self.lexicon, rulings)
        amended = Vocabulary(lexicon, self._rng, _LEXICON_BYTES)
        amended._shared = {n: self.stock(n) for n in LENGTHS if n not in lexicon.own_lengths}
        if not packed:
            return amended
        stored_bytes = _LEXICON_BYTES + _LETTER_BYTES * sum(map(len, packed.values()))
        own = Vocabulary(_uploaded(packed, rulings, self.lexicon), self._rng, stored_bytes)
        own._understudy = amended
        return own

    def stock(self, length: int) -> PuzzlePool:
        if length not in self._shared and length not in self._stocks:
            self._stocks[length] = PuzzlePool(self.lexicon, length, self._rng)
        return self._shared[length] if length in self._shared else self._stocks[length]

    def playable_stock(self, length: int) -> PuzzlePool:
        """Of the nearest length that has puzzles; from the built-in words if none has."""
        for nearest in sorted(LENGTHS, key=lambda other: (abs(other - length), -other)):
            if self.stock(nearest).size:
                return self.stock(nearest)
        return (self._understudy or self).stock(length)


def _uploaded(packed: Packed, rulings: Rulings, built_in: Lexicon) -> Lexicon:
    """An offensive English word may be an innocent one elsewhere, so `allow` overrides here."""
    rulings = Rulings(rulings.allowed, (built_in.blocked - rulings.allowed) | rulings.blocked)
    return Lexicon(
        partial(rulings.apply, lambda length: unpack(packed.get(length, ""))),
        {*packed, *map(len, rulings.allowed)},
        built_in.quiet - rulings.allowed,
        rulings.blocked,
        limits=UPLOAD,
    )
