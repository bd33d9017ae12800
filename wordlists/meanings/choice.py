"""Chooses the one sense of a word that is shown, and cuts it to a line."""

import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass

from wordlists.meanings.inflections import Inflection
from wordlists.meanings.senses import Part, Sense

LONGEST_LINE = 100
_SHORTEST_CLAUSE = 30
_CLAUSE_START = re.compile(
    r",| \(| (?=(?:especially|usually|typically|often|which|having|used|with|and having) )"
)
_LOOSE_END = re.compile(r"\b(a|an|and|or|the|of|is|are|in|to|but|usually|often|\w+ly)$|\([^)]*$")


@dataclass(frozen=True)
class Chooser:
    """`verdicts` has words from the right sense of a word, or nothing if none is to be shown."""

    senses: Mapping[str, Sequence[Sense]]
    inflections: Mapping[str, Sequence[Inflection]]
    verdicts: Mapping[str, str]
    modern: Set[Sense]

    def meaning(self, word: str) -> str | None:
        return next(iter(self._judged(word, list(self.candidates(word)))), None)

    def candidates(self, word: str) -> Iterator[str]:
        """Yields every line that could be shown, the likeliest first."""
        own = self.senses.get(word, [])
        ranked = [(self._rank(word, s.part, s, is_own=True), s.gloss) for s in own]
        for name, base, part in self.inflections.get(word, []):
            if self.verdicts.get(base) == "":
                continue
            wanted = self.verdicts.get(base, "")
            for sense in self.senses.get(base, []):
                if sense.part is part:
                    rank = self._rank(base, part, sense, is_own=False)
                    is_passed_over = wanted not in sense.gloss
                    ranked.append(((is_passed_over, *rank[1:]), f"{name} of {base}: {sense.gloss}"))
        for _, gloss in sorted(ranked, key=lambda pair: pair[0]):
            yield one_line(gloss)

    def _rank(self, word: str, part: Part, sense: Sense, *, is_own: bool) -> tuple[int, ...]:
        uses = sum(each.uses for each in self.senses[word] if each.part is part)
        is_common_by_itself = is_own and uses > 0 and not word.endswith("s")
        return (False, sense not in self.modern, not is_common_by_itself, -uses, not is_own)

    def _judged(self, word: str, lines: list[str]) -> list[str]:
        if (wanted := self.verdicts.get(word)) is None:
            return lines
        kept = [line for line in lines if wanted and wanted in line]
        if wanted and not kept:
            raise SystemExit(f"No sense of {word} has the words of its verdict: {wanted}")
        return kept


def one_line(gloss: str) -> str:
    """Keeps the clauses that fit, and cuts in the middle of one only if it must."""
    clauses = [clause.strip(" :,") for clause in re.split(r";(?![^(]*\))", gloss)]
    line, *rest = [" ".join(clause.split()) for clause in clauses if clause]
    while rest and len(line) < _SHORTEST_CLAUSE * 2 and len(f"{line}; {rest[0]}") <= LONGEST_LINE:
        line += f"; {rest.pop(0)}"
    if len(line) <= LONGEST_LINE:
        return line
    shortest = line.find(":") + _SHORTEST_CLAUSE
    starts = [each.start() for each in _CLAUSE_START.finditer(line, shortest)]
    cuts = [line[:start].rstrip(",") for start in starts if start <= LONGEST_LINE]
    whole = [cut for cut in cuts if not _LOOSE_END.search(cut)]
    return whole[-1] if whole else textwrap.shorten(line, LONGEST_LINE, placeholder="...")
