"""The solver as a Python library."""

import warnings
from collections.abc import Iterable, Iterator
from os import PathLike, fspath
from random import Random
from typing import TYPE_CHECKING, Self

from bot.engine import solver
from bot.engine.lexicon import Lexicon
from bot.engine.query import Query
from bot.engine.tokens import cased_for, spelled_for, split_words
from bot.engine.words import normalize
from bot.errors import LengthMismatchError, LibraryError, UnknownWordError
from bot.locales import using
from bot.locales.catalogues import ENGLISH, language_for
from bot.sources.languages import CODES, built_in, spelling
from bot.wording.errors import in_english
from bot.wording.obstacles import why_no_ladder
from bot.wording.style import LIBRARY, quoted

if TYPE_CHECKING:
    from bot.engine.puzzles.pool import Puzzle

LibraryError.describe = in_english


class Solution(solver.Solution):
    """All the shortest ladders for a query.

    `steps` is their length, `count` their number and `best` the most familiar one.
    With no ladder these are None, 0 and [].
    """

    def explain(self) -> str:
        """Why there is no ladder, or '' if there is one."""
        with using(ENGLISH):
            return "" if self.count else why_no_ladder(self.obstacle(), quoted)


class WordIndex:
    """Words in any alphabet, indexed for ladders. Letter case does not matter.

    >>> index = WordIndex(["cat", "cot", "cog", "dog", "dot"])
    >>> index.neighbors("cot")
    ['cat', 'cog', 'dot']
    >>> solution = index.solve("dog", "cat")
    >>> solution.steps, solution.count
    (3, 2)
    >>> list(solution.ladders())
    [['dog', 'cog', 'cot', 'cat'], ['dog', 'dot', 'cot', 'cat']]
    """

    def __init__(self, words: Iterable[str]) -> None:
        if isinstance(words, str | bytes):
            raise TypeError("WordIndex takes an iterable of words, not one string")
        self._lexicon = Lexicon.of(map(_text, words))

    @classmethod
    def english(cls) -> Self:
        """The built-in English words. Every call shares one index."""
        return cls.builtin("en")

    @classmethod
    def builtin(cls, language: str) -> Self:
        """The built-in words of a language, in the letters that its word games have.

        >>> "Café" in WordIndex.builtin("fr"), WordIndex.builtin("de").spelling("FUSS")
        (True, 'Fuß')
        """
        code = language_for(_text(language))
        if code is None or code not in CODES:
            raise ValueError(f"language must be one of {', '.join(CODES)}")
        index = cls(())
        index._lexicon = built_in(code)
        return index

    @classmethod
    def read(
        cls,
        path: str | PathLike[str],
        *more_paths: str | PathLike[str],
        column: str | int | None = None,
        encoding: str | None = None,
        sheet: str | int | None = None,
    ) -> Self:
        """The words of files or folders, merged. The keywords settle an ambiguous file."""
        from bot.sources.merging import lexicon_of  # These are slow to import, and seldom needed.
        from bot.sources.paths import read_word_files
        from bot.wordfiles.options import ReadOptions
        from bot.wording.wordfiles import encoding_warning

        if not isinstance(encoding, str | None):
            raise TypeError(f"encoding must be a str, not {type(encoding).__name__}")
        column, sheet = (None if choice is None else str(choice) for choice in (column, sheet))
        options = ReadOptions(column, encoding, sheet)
        lists = read_word_files([fspath(each) for each in (path, *more_paths)], options)
        for name, found in lists.items():
            with using(ENGLISH):
                if warning := encoding_warning(found.report, LIBRARY):
                    warnings.warn(f"{name}: {warning}", UnicodeWarning, stacklevel=2)
        index = cls(())
        index._lexicon = lexicon_of(lists.values())
        return index

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._key(word) in self._lexicon

    def __len__(self) -> int:
        return sum(len(self._lexicon.levels(length)) for length in self._lexicon.lengths)

    def __bool__(self) -> bool:
        """An index is true even when it is empty."""
        return True

    def __iter__(self) -> Iterator[str]:
        """Every word, the shortest first, and alphabetically within a length."""
        for length in self._lexicon.lengths:
            yield from sorted(self._lexicon.levels(length))

    def puzzles(
        self, length: int = 4, par: int | None = None, seed: int | str | None = None
    ) -> Iterator["Puzzle"]:
        """Each fair puzzle once, in random order. With no `par`, any par that a daily may have.

        >>> puzzle = next(WordIndex.english().puzzles(length=5, par=4, seed=1))
        >>> puzzle.par, len(puzzle.ladder), puzzle.ladder[0] == puzzle.start
        (4, 5, True)
        """
        from bot.engine.puzzles.fairness import PARS  # So that `import bot` needs no numpy.
        from bot.engine.puzzles.pool import PuzzlePool

        if not (isinstance(length, int) and isinstance(par, int | None)):
            raise TypeError("length and par must be whole numbers")
        if par is not None and par not in PARS:
            raise ValueError(f"par must be from {PARS[0]} to {PARS[-1]}")
        rng = Random(None if seed is None else str(seed))  # The same seed as on the command line.
        return PuzzlePool(self._lexicon, length, rng).shuffled(par, rng)

    def spelling(self, word: str) -> str:
        """The word as a dictionary has it, with the accents that a ladder leaves out."""
        return spelling(self._key(word), self._lexicon.language)

    def neighbors(self, word: str) -> list[str]:
        """The words one step away, alphabetically."""
        return solver.neighbors(self._lexicon, self._key(word))

    def shortest(self, start: str, end: str) -> list[str]:
        """One shortest ladder, or [] if there is none. Quicker than `solve`, which ranks them."""
        return solver.any_ladder(self._lexicon, self._key(start), self._key(end))

    def solve(
        self,
        start: str,
        end: str,
        *,
        everyday: bool = False,
        edits: bool = False,
        avoid: Iterable[str] | None = None,
        via: str | None = None,
    ) -> Solution:
        """All the shortest ladders.

        `everyday` keeps to everyday words between the ends. `edits` lets a step add or drop a
        letter. The ladders hold none of the words in `avoid`, and do hold `via`.
        """
        avoided = avoid or ()
        if isinstance(avoid, str):
            avoided = split_words(cased_for(self._lexicon.language, avoid))
        query = Query(
            self._key(start),
            self._key(end),
            everyday,
            edits,
            tuple(map(self._key, avoided)),
            None if via is None else self._key(via),
        )
        return Solution(self._lexicon, query)

    def _key(self, word: str) -> str:
        language = self._lexicon.language
        if language == ENGLISH.code:
            return normalize(_text(word))
        return spelled_for(self._lexicon, normalize(cased_for(language, _text(word))))


def find_shortest_ladder(
    start: str, end: str, wordlist: str | PathLike[str] | Iterable[str] | None = None
) -> list[str]:
    """The best ladder in `wordlist`: a path, an iterable of words, or the built-in words.

    [] if there is no ladder, a word is not listed, or the lengths differ.

    >>> find_shortest_ladder("dog", "cat")
    ['dog', 'dot', 'cot', 'cat']
    """
    if isinstance(wordlist, str | PathLike):
        index = WordIndex.read(wordlist)
    else:
        index = WordIndex.english() if wordlist is None else WordIndex(wordlist)
    try:
        return index.solve(start, end).best
    except (UnknownWordError, LengthMismatchError):
        return []


def _text(word: object) -> str:
    if not isinstance(word, str):
        raise TypeError(f"a word must be a str, not {type(word).__name__}")
    return word
