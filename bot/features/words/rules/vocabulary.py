"""A server's words: the built-in ones or its own list, and its admins' rulings on top."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import NamedTuple

from bot.engine.lexicon import Lexicon
from bot.engine.limits import UPLOAD
from bot.engine.puzzles.pool import LENGTHS, PuzzlePool
from bot.engine.snapshot import not_ends_in, take_snapshot, unpack
from bot.features.words.rules.ruled import RuledLexicon, RuledPool
from bot.features.words.rules.rulings import Rulings
from bot.features.words.rules.snapshots import with_rulings

# A server's list as it is stored: the packed words of each length.
Packed = Mapping[int, str]


class WordSource(NamedTuple):
    """`language` is the server's. `list_key` names its own list, which is in `list_language`."""

    language: str
    rulings: Rulings = Rulings()
    list_key: str | None = None
    list_language: str | None = None


# The size of a lexicon's copies of the offensive-word lists, and of its rulings.
_LEXICON_BYTES = 200_000
_LETTER_BYTES = 2
# A smaller pool is quick to find afresh, and rulings may change it beyond recognition.
_FEWEST_PAIRS_TO_REUSE = 500


class Vocabulary:
    """A lexicon with its pools of fair puzzles, each found on first use."""

    def __init__(self, lexicon: Lexicon, rng: Random, stored_bytes: int = 0) -> None:
        self.lexicon = lexicon
        self._rng = rng
        self._stored_bytes = stored_bytes
        self._pools: dict[int, PuzzlePool] = {}

    @property
    def footprint(self) -> int:
        pools = sum(pool.footprint for pool in [*self._pools.values()])
        return self._stored_bytes + self.lexicon.footprint + pools

    def pool(self, length: int) -> PuzzlePool:
        if length not in self._pools:
            self._pools[length] = self._new_pool(length)
        return self._pools[length]

    def has_snapshot(self, digest: str) -> bool:
        """Whether one of the pools that have been found so far has this snapshot."""
        return any(pool.words.digest == digest for pool in [*self._pools.values()])

    def playable_pool(self, length: int) -> PuzzlePool:
        """The pool of the nearest length that has puzzles, or else an empty one."""
        for nearest in sorted(LENGTHS, key=lambda other: (abs(other - length), -other)):
            if self.pool(nearest).size:
                return self.pool(nearest)
        return self.pool(length)

    def _new_pool(self, length: int) -> PuzzlePool:
        return PuzzlePool(self.lexicon, length, self._rng)


class RuledVocabulary(Vocabulary):
    """A list under a server's rulings. If it has no puzzles, games use those of `fallback`."""

    lexicon: RuledLexicon

    def __init__(
        self, base: Vocabulary, rulings: Rulings, fallback: Vocabulary | None = None
    ) -> None:
        super().__init__(RuledLexicon(base.lexicon, rulings), base._rng, _LEXICON_BYTES)
        self.rulings = rulings
        self._base = base
        self._fallback = fallback

    def pool(self, length: int) -> PuzzlePool:
        is_ruled = length in self.lexicon.ruled_lengths
        return super().pool(length) if is_ruled else self._base.pool(length)

    def playable_pool(self, length: int) -> PuzzlePool:
        pool = super().playable_pool(length)
        return self._fallback.pool(length) if self._fallback and not pool.size else pool

    def _new_pool(self, length: int) -> PuzzlePool:
        if self.lexicon.rulings.are_few and self._base.pool(length).size >= _FEWEST_PAIRS_TO_REUSE:
            return RuledPool(self._base.pool(length), self.lexicon, self._rng)
        pool = super()._new_pool(length)
        listed = take_snapshot(self._base.lexicon, length)
        pool.words = with_rulings(listed, self.lexicon.rulings.of_length(length))
        return pool


def freed_words(rulings: Rulings, built_in: Lexicon) -> frozenset[str]:
    """The offensive words that an admin has allowed, as innocent in an uploaded list."""
    return rulings.allowed & (built_in.blocked | built_in.quiet)


def not_ends_of(packed: Packed) -> frozenset[str]:
    return frozenset(word for text in packed.values() for word in not_ends_in(text))


def uploaded(
    packed: Packed, language: str, freed: frozenset[str], built_in: Lexicon, rng: Random
) -> Vocabulary:
    """Builds an uploaded list. The offensive-word lists apply to all but the `freed` words."""
    offensive = Rulings(blocked=built_in.blocked - freed)
    lexicon = Lexicon(
        partial(offensive.apply, lambda length: unpack(packed.get(length, ""))),
        packed,
        built_in.quiet - freed,
        offensive.blocked,
        not_ends_of(packed),
        limits=UPLOAD,
        language=language,
        examples=built_in.examples,
        letters=lambda: "".join(packed.values()),
    )
    return Vocabulary(lexicon, rng, _LEXICON_BYTES + _LETTER_BYTES * sum(map(len, packed.values())))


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
    daily = _exact(vocabulary.playable_pool(wanted_length))
    return PuzzleSupply(
        {length: size for length in LENGTHS if (size := _exact(vocabulary.pool(length)).size)},
        wanted_length,
        daily.length,
        daily.daily_pars,
        sum(len(daily.by_par[par]) for par in daily.daily_pars),
    )


def _exact(pool: PuzzlePool) -> PuzzlePool:
    return pool.exact if isinstance(pool, RuledPool) else pool


def daily_length(wanted_length: int, vocabulary: Vocabulary) -> int:
    return vocabulary.playable_pool(wanted_length).length
