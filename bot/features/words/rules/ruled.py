"""A list under a few rulings, which reuses the list's own index and puzzles."""

from collections import defaultdict
from collections.abc import Collection, Container, Sequence
from contextlib import suppress
from datetime import date
from functools import cached_property, partial
from random import Random

from bot.engine.familiarity import EVERYDAY_LEVEL, FAMILIAR_LEVEL, Levels
from bot.engine.graph import Links, meet
from bot.engine.lexicon import Index, Lexicon
from bot.engine.puzzles.fairness import Pair
from bot.engine.puzzles.pool import Puzzle, PuzzlePool
from bot.engine.puzzles.series import Ladder
from bot.errors import NoPuzzleError
from bot.features.words.rules.rulings import Rulings
from bot.features.words.rules.snapshots import with_rulings

_ENTRY_BYTES = 50  # A copied dict shares its keys and values.


class RuledLexicon(Lexicon):
    """A lexicon under rulings. It reuses the base's indexes, and patches those that differ."""

    def __init__(self, base: Lexicon, rulings: Rulings) -> None:
        self.rulings = Rulings(rulings.allowed - base.blocked, rulings.blocked)
        self.ruled_lengths = {*map(len, self.rulings.allowed | rulings.blocked)}
        self._base = base
        super().__init__(
            partial(self.rulings.apply, base.levels),
            {*base.lengths, *map(len, self.rulings.allowed)},
            base.quiet,
            base.blocked | rulings.blocked,
            base.not_ends,
            base.limits,
            lambda: {*base.alphabet}.union(*rulings.allowed),
            base.language,
            base.pars,
            base.examples,
            themes=base.themes,
        )

    def levels(self, length: int) -> Levels:
        return super().levels(length) if length in self.ruled_lengths else self._base.levels(length)

    def starting_with(self, prefix: str, length: int) -> Levels:
        if length in self.ruled_lengths:
            return super().starting_with(prefix, length)
        return self._base.starting_with(prefix, length)

    def _longer(self, length: int) -> Links:
        is_ruled = self.ruled_lengths & {length, length + 1}
        return super()._longer(length) if is_ruled else self._base._longer(length)

    def _index(self, length: int) -> Index:
        if length not in self.ruled_lengths:
            return self._base._index(length)
        if length not in self._indexes and self.rulings.are_few and length in self._base.lengths:
            self._indexes[length] = self._patched_index(length)
        return super()._index(length)

    def _patched_index(self, length: int) -> Index:
        base, words = self._base._index(length), self.levels(length)
        links, with_quiet = base.links.copy(), base.with_quiet.copy()
        rulings = self.rulings.of_length(length)
        added = rulings.allowed - links.keys() - rulings.blocked
        alphabet = {*"".join(words)} if added else set()

        def old_neighbors(word: str) -> tuple[str, ...]:
            return base.with_quiet.get(word) or base.links.get(word, ())

        gained: dict[str, set[str]] = defaultdict(set)
        for word in added:
            spellings = {word[:at] + c + word[at + 1 :] for at in range(length) for c in alphabet}
            for other in (spellings - {word}) & words.keys():
                gained[word].add(other)
                gained[other].add(word)
        for word in {*added, *gained, *rulings.blocked}.union(*map(old_neighbors, rulings.blocked)):
            links.pop(word, None)
            with_quiet.pop(word, None)
            if word in words:
                neighbors = tuple(sorted(gained[word].union(old_neighbors(word)) - rulings.blocked))
                links[word] = tuple(other for other in neighbors if other not in self.quiet)
                if links[word] != neighbors:
                    with_quiet[word] = neighbors
        self.footprint += (len(links) + len(with_quiet)) * _ENTRY_BYTES
        return Index(links, with_quiet)


class RuledPool(PuzzlePool):
    """Draws from the base's pairs, and passes over those that the rulings have made unfair.

    Its counts are the base's. `exact` finds the pairs afresh, which costs far more.
    """

    def __init__(self, base: PuzzlePool, lexicon: RuledLexicon, rng: Random) -> None:
        vars(self).update(vars(base))
        rulings = lexicon.rulings.of_length(base.length)
        allowed = rulings.allowed - rulings.blocked - lexicon.quiet
        self.lexicon = lexicon
        self.words = with_rulings(base.words, rulings)
        self._familiar = self._familiar - rulings.blocked
        self._familiar |= {word for word in allowed if lexicon.level(word) <= FAMILIAR_LEVEL}
        self._everyday = self._everyday - rulings.blocked
        self._everyday |= {word for word in allowed if lexicon.level(word) <= EVERYDAY_LEVEL}
        self._base = base
        self._rng = rng

    @cached_property
    def exact(self) -> PuzzlePool:
        return PuzzlePool(self.lexicon, self.length, self._rng)

    def draw_daily(self, day: date, earlier: Sequence[Ladder], rng: Random) -> Puzzle:
        try:
            return super().draw_daily(day, earlier, rng)
        except NoPuzzleError:
            return self.exact.draw_daily(day, earlier, rng)

    def draw_casual(
        self, par: int | None, guarded: Collection[Puzzle], seen: Container[Pair], rng: Random
    ) -> Puzzle | None:
        with suppress(NoPuzzleError):
            if puzzle := super().draw_casual(par, guarded, seen, rng):
                return puzzle
        return self.exact.draw_casual(par, guarded, seen, rng)

    def _is_fair(self, pair: Pair, par: int) -> bool:
        if not self._familiar.issuperset(pair):
            return False
        everything = self.lexicon.graph(self.length, typed=self.lexicon.quiet)
        meetings = (meet(graph, *pair, par) for graph in (self._graph(self._familiar), everything))
        return all(meeting and meeting.steps == par for meeting in meetings)

    def _surprises_at(self, par: int) -> list[float]:
        return self._base._surprises_at(par)
