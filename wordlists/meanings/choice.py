"""Chooses the one sense of a word that is shown, and cuts it to a line."""

import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass

from wordlists.meanings.gcide import is_out_of_use
from wordlists.meanings.inflections import Inflection
from wordlists.meanings.senses import Sense

LONGEST_LINE = 100
_SHORTEST_CLAUSE = 30
_CLAUSE_START = re.compile(r"[,:]| \(| (?=(?:especially|usually|typically|often|and having) )")
_LEFTOVER = re.compile(r"$|-|e\.g\.$")  # What remains of an example that was removed.
_LOOSE_END = re.compile(r"\b(a|an|and|or|the|of|is|are|in|to|but|that|which|often|\w+ly)$|\([^)]*$")


@dataclass(frozen=True)
class Chooser:
    """`verdicts` has a phrase from a word's right sense, or "" if no sense is to be shown."""

    senses: Mapping[str, Sequence[Sense]]
    inflections: Mapping[str, Sequence[Inflection]]
    verdicts: Mapping[str, str]
    modern: Set[Sense]
    everyday: Set[str]

    def meaning(self, word: str) -> str | None:
        wanted = self.verdicts.get(word)
        if wanted is None:
            return next(self.candidates(word), None)
        line = next((line for line in self.candidates(word) if wanted and wanted in line), None)
        if wanted and not line:
            raise SystemExit(f"No sense of {word} has the phrase in verdicts.txt: {wanted}")
        return line

    def candidates(self, word: str) -> Iterator[str]:
        """Yields every line that could be shown, the likeliest first."""
        own = self.senses.get(word, [])
        ranked = [(self._rank(word, sense, is_own=True), sense.gloss) for sense in own]
        for base, sense, name in self._inherited(word):
            ranked.append(
                (self._rank(base, sense, is_own=False), f"{name} of {base}: {sense.gloss}")
            )
        for _, gloss in sorted(ranked, key=lambda pair: pair[0]):
            # An everyday word is not the forgotten one that happens to be spelled like it.
            if not (word in self.everyday and is_out_of_use(gloss)):
                yield one_line(gloss)

    def _inherited(self, word: str) -> list[tuple[str, Sense, str]]:
        """The senses of the words that this is a form of. It follows their verdicts if it can."""
        found = [
            (base, sense, name)
            for name, base, part in self.inflections.get(word, [])
            for sense in self.senses[base]
            if sense.part is part and self.verdicts.get(base) != ""
        ]
        judged = [
            (base, sense, name)
            for base, sense, name in found
            if base in self.verdicts and self.verdicts[base] in sense.gloss
        ]
        return judged or found

    def _rank(self, word: str, sense: Sense, *, is_own: bool) -> tuple[int, ...]:
        uses = sum(each.uses for each in self.senses[word] if each.part is sense.part)
        is_common_by_itself = is_own and uses > 0 and not word.endswith("s")
        return (sense not in self.modern, not is_common_by_itself, -uses, not is_own)


def one_line(gloss: str) -> str:
    """Keeps the clauses that fit, and cuts in the middle of one only if it must."""
    clauses = [clause.rstrip(" :,(").strip() for clause in re.split(r";(?![^(]*\))", gloss)]
    line, *rest = [" ".join(clause.split()) for clause in clauses if not _LEFTOVER.match(clause)]
    while rest and len(line) < _SHORTEST_CLAUSE * 2 and len(f"{line}; {rest[0]}") <= LONGEST_LINE:
        line += f"; {rest.pop(0)}"
    if len(line) <= LONGEST_LINE:
        return line
    shortest = line.find(":", 0, _SHORTEST_CLAUSE) + _SHORTEST_CLAUSE
    starts = [each.start() for each in _CLAUSE_START.finditer(line, shortest)]
    cuts = [line[:start].rstrip(",") for start in starts if start <= LONGEST_LINE]
    whole = [cut for cut in cuts if not _LOOSE_END.search(cut)]
    return whole[-1] if whole else textwrap.shorten(line, LONGEST_LINE, placeholder="...")
