"""From a file's entries to its words."""

import re
from collections.abc import Callable, Sequence
from itertools import repeat
from typing import NamedTuple

from bot.engine.words import is_plain_word, normalize
from bot.wordfiles.cells import unwrapped
from bot.wordfiles.errors import Fault, UnreadableError
from bot.wordfiles.options import ReadOptions
from bot.wordfiles.report import Note, Reason, Report

Progress = Callable[[float], None] | None  # It is told the share of the work that is done.
_SIGNS = {Reason.DAMAGED: "\ufffd", Reason.SPACE: r"\s", Reason.DIGIT: r"\d"}
_FLAWS = {*_SIGNS, Reason.PUNCTUATION, Reason.LONG}


class Listing(NamedTuple):
    """A file's would-be words. `counts` is empty, or has a number for each of them."""

    entries: Sequence[str]
    counts: Sequence[float] = ()


class WordList(NamedTuple):
    """`counts` has every word, at 0 where the file has no counts."""

    counts: dict[str, float]
    report: Report


def tally(listing: Listing, options: ReadOptions, report: Report, progress: Progress) -> WordList:
    options.check_entries(len(listing.entries))
    counts: dict[str, float] = {}
    numbers = listing.counts or repeat(0)
    for at, (entry, count) in enumerate(zip(listing.entries, numbers, strict=False)):
        is_letters = entry.isalpha()
        word = normalize(entry if is_letters else unwrapped(entry))
        if not (is_letters or is_plain_word(word)) or len(word) > report.most_letters:
            report.skip(_reason(word or entry.strip()), entry)
        elif word in counts:
            report.skip(Reason.DUPLICATE, entry)
            counts[word] = max(counts[word], count)
        elif len(counts) == options.limits.words:
            raise UnreadableError(Fault.TOO_MANY_WORDS, number=options.limits.words)
        else:
            counts[word] = count
        if progress and at % 50_000 == 0:
            progress(at / len(listing.entries))
    if listing.counts and len({*counts.values()}) > 1:
        report.notes[Note.RANKED] = ""
    # The few words that fall out of a form that we do not know would only mislead.
    flaws = {reason: n for reason, n in report.skipped.items() if reason in _FLAWS}
    if not counts or (sum(flaws.values()) > 0.75 * len(listing.entries) and not options.column):
        fault = Fault.FEW_WORDS if counts else Fault.NO_WORDS
        usual = max(flaws, key=flaws.__getitem__, default=None)
        example = report.examples[usual][0] if usual else ""
        raise UnreadableError(fault, example, number=report.most_letters, reason=usual)
    return WordList(counts, report)


def _reason(entry: str) -> Reason:
    if not entry or is_plain_word(entry):
        return Reason.LONG if entry else Reason.BLANK
    return next((flaw for flaw in _SIGNS if re.search(_SIGNS[flaw], entry)), Reason.PUNCTUATION)
