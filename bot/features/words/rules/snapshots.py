"""The snapshot of a list under rulings, which a puzzle stores."""

import json
from collections.abc import Set
from functools import cached_property

from bot.engine.snapshot import Snapshot, digest_of
from bot.engine.words import is_plain_word
from bot.features.words.rules.rulings import Rulings


def with_rulings(base: Snapshot, rulings: Rulings) -> Snapshot:
    """Adds the rulings as a second line. The text is stored, so keep its form.

    Each line is stored once, however many puzzles share it.
    """
    lists = {"allowed": sorted(rulings.allowed), "blocked": sorted(rulings.blocked)}
    return base.with_line(json.dumps(lists, ensure_ascii=False))


def split_rulings(text: str) -> tuple[Snapshot, Rulings]:
    """Undoes `with_rulings`. A snapshot of one line has no rulings."""
    base, _newline, line = text.partition("\n")
    lists = json.loads(line or "{}")
    rulings = Rulings(frozenset(lists.get("allowed", ())), frozenset(lists.get("blocked", ())))
    return Snapshot(digest_of(base), base), rulings


class SnapshotWords:
    """Looks words up in a snapshot's text, which is far smaller and quicker to load than a set."""

    def __init__(self, base: Snapshot, rulings: Rulings) -> None:
        stored = json.loads(base.text)
        self.quiet = frozenset(stored["quiet"])
        self.footprint = 2 * len(base.text)
        self._text: str = stored["levels"].replace("\n", " ") + " "
        self._rulings = rulings

    @cached_property
    def alphabet(self) -> Set[str]:
        return {*self._text}.union(*self._rulings.allowed)

    def __contains__(self, word: object) -> bool:
        if not (isinstance(word, str) and is_plain_word(word)) or word in self._rulings.blocked:
            return False
        return word in self._rulings.allowed or f" {word} " in self._text
