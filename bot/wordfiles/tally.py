"""Turning a file's entries into words, and counting the entries that are left out."""

import re
from collections.abc import Callable, Sequence
from itertools import repeat
from typing import NamedTuple

from bot.engine.tokens import cased_for
from bot.engine.words import ENGLISH, TURKISH, is_plain_word, normalize
from bot.wordfiles.cells import fraction, unwrapped
from bot.wordfiles.errors import Fault, UnreadableError
from bot.wordfiles.options import ReadOptions
from bot.wordfiles.report import Note, Reason, Report

Progress = Callable[[float], None] | None  # It is called with the fraction that is done.
_SIGNS = {Reason.DAMAGED: "\ufffd", Reason.SPACE: r"\s", Reason.DIGIT: r"\d"}
_FLAWS = {*_SIGNS, Reason.PUNCTUATION, Reason.LONG}
TURKISH_FRACTION = 0.05  # A list is Turkish if this fraction of its entries have ı or İ.
MOST_CAPITALISED = 0.8  # Above this fraction, capitals do not mark names.


class Listing(NamedTuple):
    """A file's unchecked entries. `counts` is empty, or has a number for each of them."""

    entries: Sequence[str]
    counts: Sequence[float] = ()


class WordList(NamedTuple):
    """`counts` has every word, at 0 where the file has no counts.

    `names` are the words that are always capitalised, in a file where many others are not.
    """

    counts: dict[str, float]
    report: Report
    names: frozenset[str] = frozenset()
    language: str = ENGLISH


def tally(listing: Listing, options: ReadOptions, report: Report, progress: Progress) -> WordList:
    options.check_entries(len(listing.entries))
    counts: dict[str, float] = {}
    names: set[str] = set()
    is_turkish = fraction(listing.entries, re.compile("[ıİ]").search) >= TURKISH_FRACTION
    language = TURKISH if is_turkish else ENGLISH
    numbers = listing.counts or repeat(0)
    for at, (entry, count) in enumerate(zip(listing.entries, numbers, strict=False)):
        is_letters = entry.isalpha()
        written = entry if is_letters else unwrapped(entry)
        word = normalize(cased_for(language, written))
        if not (is_letters or is_plain_word(word)) or len(word) > report.most_letters:
            report.skip(_reason(word or entry.strip()), entry)
        elif word in counts:
            report.skip(Reason.DUPLICATE, entry)
            counts[word] = max(counts[word], count)
            if written.islower():
                names.discard(word)
        elif len(counts) == options.limits.words:
            raise UnreadableError(Fault.TOO_MANY_WORDS, number=options.limits.words)
        else:
            counts[word] = count
            if written[0].isupper():
                names.add(word)
        if progress and at % 50_000 == 0:
            progress(at / len(listing.entries))
    if listing.counts and len({*counts.values()}) > 1:
        report.notes[Note.RANKED] = ""
    # If most entries are not words, the format was probably misread, so refuse the file.
    flaws = {reason: n for reason, n in report.skipped.items() if reason in _FLAWS}
    if not counts or (sum(flaws.values()) > 0.75 * len(listing.entries) and not options.column):
        fault = Fault.FEW_WORDS if counts else Fault.NO_WORDS
        usual = max(flaws, key=flaws.__getitem__, default=None)
        example = report.examples[usual][0] if usual else ""
        raise UnreadableError(fault, example, number=report.most_letters, reason=usual)
    are_names = len(names) <= MOST_CAPITALISED * len(counts)
    return WordList(counts, report, frozenset(names if are_names else ()), language)


def _reason(entry: str) -> Reason:
    if not entry or is_plain_word(entry):
        return Reason.LONG if entry else Reason.BLANK
    return next((flaw for flaw in _SIGNS if re.search(_SIGNS[flaw], entry)), Reason.PUNCTUATION)
