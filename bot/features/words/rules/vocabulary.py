"""A server's words: the built-in ones or its own list, and its admins' rulings on top."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from random import Random

from bot.engine.familiarity import Levels
from bot.engine.lexicon import Index, Lexicon, Links
from bot.engine.limits import UPLOAD
from bot.engine.puzzles import LENGTHS, PuzzlePool
from bot.engine.snapshot import unpack
from bot.features.words.rules.rulings import Rulings

# A server's list as it is stored: the packed words of each length.
Packed = Mapping[int, str]

# The size of a lexicon's copies of the offensive-word lists, and of its rulings.
_LEXICON_BYTES = 200_000
_LETTER_BYTES = 2
_LARGE = 700_000  # Bytes stored: about 50,000 short words.


class _RuledLexicon(Lexicon):
    """The built-in words with rulings applied. Lengths with no ruling share the built-in index."""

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
    """A lexicon with its pools of fair puzzles, each found on first use."""

    def __init__(self, lexicon: Lexicon, rng: Random, stored_bytes: int = 0) -> None:
        self.lexicon = lexicon
        self._rng = rng
        self._stored_bytes = stored_bytes
        self._own_pools: dict[int, PuzzlePool] = {}
        self._shared_pools: dict[int, PuzzlePool] = {}
        self._fallback: Vocabulary | None = None

    @property
    def footprint(self) -> int:
        pools = sum(pool.footprint for pool in [*self._own_pools.values()])
        fallback = self._fallback.footprint if self._fallback else 0
        return self._stored_bytes + self.lexicon.footprint + pools + fallback

    @property
    def is_large(self) -> bool:
        """Whether indexing or searching it may take long."""
        return self._stored_bytes > _LARGE

    def for_server(self, packed: Packed, rulings: Rulings) -> "Vocabulary":
        """Builds a server's vocabulary on this built-in one. `packed` is its own list, if any."""
        lexicon = _RuledLexicon(self.lexicon, rulings)
        ruled = Vocabulary(lexicon, self._rng, _LEXICON_BYTES)
        ruled._shared_pools = {n: self.pool(n) for n in LENGTHS if n not in lexicon.own_lengths}
        if not packed:
            return ruled
        stored_bytes = _LEXICON_BYTES + _LETTER_BYTES * sum(map(len, packed.values()))
        own = Vocabulary(_uploaded(packed, rulings, self.lexicon), self._rng, stored_bytes)
        own._fallback = ruled
        return own

    def pool(self, length: int) -> PuzzlePool:
        if length in self._shared_pools:
            return self._shared_pools[length]
        if length not in self._own_pools:
            self._own_pools[length] = PuzzlePool(self.lexicon, length, self._rng)
        return self._own_pools[length]

    def playable_pool(self, length: int) -> PuzzlePool:
        """The pool of the nearest length that has puzzles, or the built-in one if none has."""
        for nearest in sorted(LENGTHS, key=lambda other: (abs(other - length), -other)):
            if self.pool(nearest).size:
                return self.pool(nearest)
        return (self._fallback or self).pool(length)


def _uploaded(packed: Packed, rulings: Rulings, built_in: Lexicon) -> Lexicon:
    """Builds an uploaded list's lexicon, in which `allow` overrides the offensive-word lists.

    An offensive English word may be an innocent one in another language.
    """
    rulings = Rulings(rulings.allowed, (built_in.blocked - rulings.allowed) | rulings.blocked)
    return Lexicon(
        partial(rulings.apply, lambda length: unpack(packed.get(length, ""))),
        {*packed, *map(len, rulings.allowed)},
        built_in.quiet - rulings.allowed,
        rulings.blocked,
        limits=UPLOAD,
    )


@dataclass(frozen=True, slots=True)
class PuzzleSupply:
    """How many fair puzzles a list makes. `puzzles` counts them by length.

    The daily has `length` letters where the settings ask for `wanted_length`, and is one of
    `dailies` pairs at these `pars`.
    """

    puzzles: dict[int, int]
    wanted_length: int
    length: int
    pars: list[int]
    dailies: int


def supply_of(wanted_length: int, vocabulary: Vocabulary) -> PuzzleSupply:
    daily = vocabulary.playable_pool(wanted_length)
    return PuzzleSupply(
        {length: size for length in LENGTHS if (size := vocabulary.pool(length).size)},
        wanted_length,
        daily.length,
        daily.daily_pars,
        sum(len(daily.by_par[par]) for par in daily.daily_pars),
    )
