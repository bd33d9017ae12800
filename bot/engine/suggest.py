"""Guessing which word someone means."""

from heapq import nsmallest

from bot.engine.familiarity import EVERYDAY_LEVEL
from bot.engine.lexicon import Lexicon
from bot.engine.tokens import umlaut_spellings

SUGGESTIONS = 3


def did_you_mean(lexicon: Lexicon, typo: str, likely_length: int | None = None) -> list[str]:
    """The nearest words by edit distance, in which swapping two letters is one edit."""
    # Imported here so that a query with no typo does not pay for it.
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    max_edits = 1 if len(typo) <= 3 else 2
    edits_to = {
        word: edits
        for length in range(len(typo) - max_edits, len(typo) + max_edits + 1)
        for word, edits, _ in process.extract_iter(
            typo, list(lexicon.levels(length)), scorer=OSA.distance, score_cutoff=max_edits
        )
        if word not in lexicon.quiet
    }
    fewest = min(edits_to.values(), default=0)
    return nsmallest(
        SUGGESTIONS,
        (word for word, edits in edits_to.items() if edits == fewest),
        key=lambda w: (not lexicon.is_everyday(w), len(w) != likely_length, lexicon.level(w), w),
    )


def completions(lexicon: Lexicon, typed: str, length: int | None, limit: int) -> list[str]:
    """Returns words that begin with `typed`: an exact match, then familiar and short ones."""
    found: list[tuple[bool, float, int, str]] = []
    everyday, quiet = 0, lexicon.quiet
    beginnings = umlaut_spellings(typed)
    for size in [length] if length else lexicon.lengths:
        if everyday >= limit:
            break
        for begun in (each for each in beginnings if len(each) <= size):
            levels = lexicon.starting_with(begun, size)
            words = [word for word in levels if word == begun or word not in quiet]
            words = nsmallest(limit, words, key=levels.__getitem__)
            found += [(word != begun, levels[word], size, word) for word in words]
            everyday += sum(levels[word] <= EVERYDAY_LEVEL for word in words)
    return [word for *_, word in nsmallest(limit, found)]
