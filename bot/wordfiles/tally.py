"""From a file's entries to its words, and an account of what was left out."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from bot.engine.words import LONGEST_QUOTE, is_plain_word, normalize
from bot.errors import WordListError
from bot.wordfiles.cells import unwrapped
from bot.wordfiles.listing import Listing
from bot.wordfiles.options import WHOLE_LINES, ReadOptions
from bot.wordfiles.phrases import Phrase

# Told the share of the work that is done.
Progress = Callable[[float], None]

EXAMPLES = 3
_BATCH = 50_000


@dataclass(slots=True)
class Skipped:
    count: int = 0
    examples: list[str] = field(default_factory=list)

    def add(self, entry: str) -> None:
        self.count += 1
        if len(self.examples) < EXAMPLES:
            self.examples.append(entry[: LONGEST_QUOTE + 1])


@dataclass(frozen=True, slots=True)
class WordList:
    """`counts` has every word, at 0 where the file has no counts. `skipped` is by reason."""

    counts: dict[str, float]
    skipped: dict[str, Skipped]
    notes: list[Phrase]

    def report(self) -> list[Phrase]:
        """What someone should check, a line each."""
        lines = list(self.notes)
        for reason, skipped in self.skipped.items():
            slots = ["{}"] * len(skipped.examples) + ["…"] * (skipped.count > EXAMPLES)
            template = f"Skipped {skipped.count:,} ({reason}): {', '.join(slots)}"
            lines.append(Phrase(template, tuple(skipped.examples)))
        return lines


def tally(listing: Listing, options: ReadOptions, progress: Progress | None) -> WordList:
    entries, limits = listing.entries, options.limits
    options.check_entries(len(entries))
    counts: dict[str, float] = {}
    skipped: dict[str, Skipped] = defaultdict(Skipped)
    for start in range(0, len(entries), _BATCH):
        for at, entry in enumerate(entries[start : start + _BATCH], start):
            is_letters = entry.isalpha()
            word = normalize(entry if is_letters else unwrapped(entry))
            if not (is_letters or is_plain_word(word)) or len(word) > limits.letters:
                if word:
                    skipped[_fault(word, limits.letters)].add(entry.strip())
            elif listing.counts:
                counts[word] = max(counts.get(word, 0), listing.counts[at])
            else:
                counts[word] = 0
        if len(counts) > limits.words:
            raise WordListError(f"it has more than {limits.words:,} words, the limit.")
        if progress:
            progress(min(1, (start + _BATCH) / len(entries)))
    _refuse_if_misread(len(entries), len(counts), skipped, options)
    for title in listing.titles:
        skipped["is a title or a total"].add(title)
    notes = list(listing.notes)
    if listing.counts and len({*counts.values()}) > 1:
        notes.append(Phrase("Its counts rank the words by familiarity."))
    return WordList(counts, dict(skipped), notes)


def merged_counts(lists: Iterable[WordList]) -> dict[str, float]:
    """Counts add up. The words of a list with no counts rank below those that have one."""
    first, *others = (each.counts for each in lists)
    merged = first.copy()
    for counts in others:
        for word, count in counts.items():
            merged[word] = merged.get(word, 0) + count
    return merged


def _refuse_if_misread(
    entries: int, words: int, skipped: dict[str, Skipped], options: ReadOptions
) -> None:
    """The few words that fall out of a form that we do not know would only mislead."""
    if not skipped:
        if not words:
            raise WordListError("it holds no words.")
        return
    reason = max(skipped, key=lambda reason: skipped[reason].count)
    example = skipped[reason].examples[0]
    if not words:
        raise WordListError(f"it holds no plain words: {{}} {reason}.", example)
    if options.column is None and sum(each.count for each in skipped.values()) > 0.75 * entries:
        raise WordListError(
            f"most entries are not plain words: {{}} {reason}. Name the column of words, as in "
            "{}, or keep the lines that are one word with {}.",
            example,
            *(options.spell("column", choice) for choice in (1, WHOLE_LINES)),
        )


def _fault(entry: str, most_letters: int) -> str:
    if is_plain_word(entry):
        return f"has over {most_letters} letters"
    if "\ufffd" in entry:
        return "has a damaged character"
    if any(map(str.isspace, entry)):
        return "has a space"
    if any(map(str.isdigit, entry)):
        return "has a digit"
    return "has punctuation"
