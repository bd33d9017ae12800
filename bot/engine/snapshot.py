"""Words as stored text. A snapshot lets a published puzzle outlive changes to its list."""

import json
from collections import defaultdict
from collections.abc import Set
from hashlib import sha256
from typing import NamedTuple

from bot.engine.familiarity import Levels
from bot.engine.lexicon import Lexicon
from bot.engine.limits import UPLOAD

DIGEST_SEPARATOR = "+"
_NOT_ENDS = "\n! "


class Snapshot(NamedTuple):
    """Lines of text. `digest` joins a hash of each line, so that lines can be stored separately."""

    digest: str
    text: str

    @property
    def lines(self) -> list["Snapshot"]:
        return [*map(Snapshot, self.digest.split(DIGEST_SEPARATOR), self.text.split("\n"))]

    def with_line(self, line: str) -> "Snapshot":
        return Snapshot(f"{self.digest}{DIGEST_SEPARATOR}{digest_of(line)}", f"{self.text}\n{line}")


def pack(levels: Levels, not_ends: Set[str] = frozenset()) -> str:
    """Writes a line for each level: the level, then its words. This is stored, so keep the format.

    A last line may name the words that are never a puzzle's end.

    >>> pack({"dog": 10, "gib": 20.5, "cat": 10}, not_ends={"gib"})
    '10 cat dog\\n20.5 gib\\n! gib'
    """
    lines = defaultdict(list)
    for word in sorted(levels):
        lines[levels[word]].append(word)
    text = "\n".join(f"{level:.12g} {' '.join(lines[level])}" for level in sorted(lines))
    marked = sorted(levels.keys() & not_ends)
    return f"{text}{_NOT_ENDS}{' '.join(marked)}" if marked else text


def not_ends_in(text: str) -> list[str]:
    return text.partition(_NOT_ENDS)[2].split()


def unpack(text: str) -> dict[str, float]:
    levels: dict[str, float] = {}
    for level, *words in map(str.split, text.partition(_NOT_ENDS)[0].splitlines()):
        levels |= dict.fromkeys(words, float(level))
    return levels


def take_snapshot(lexicon: Lexicon, length: int) -> Snapshot:
    levels = lexicon.levels(length)
    quiet = sorted(word for word in lexicon.quiet if word in levels)
    frozen = {"length": length, "levels": pack(levels), "quiet": quiet}
    text = json.dumps(frozen, ensure_ascii=False)
    return Snapshot(digest_of(text), text)


def digest_of(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def load_snapshot(text: str) -> Lexicon:
    frozen = json.loads(text)
    levels, quiet = unpack(frozen["levels"]), frozenset(frozen["quiet"])
    return Lexicon(lambda _: levels, [frozen["length"]], quiet, limits=UPLOAD)
