"""The words of one length, frozen, so that a published puzzle outlives changes to the list."""

import json
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from bot.core.lexicon import Lexicon


class Snapshot(NamedTuple):
    digest: str
    text: str


@lru_cache(maxsize=16)
def freeze(lexicon: Lexicon, length: int) -> Snapshot:
    levels = lexicon.levels(length)
    quiet = sorted(lexicon.quiet.intersection(levels))
    text = json.dumps({"length": length, "levels": levels, "quiet": quiet}, sort_keys=True)
    return Snapshot(sha256(text.encode()).hexdigest(), text)


def thaw(text: str) -> Lexicon:
    frozen = json.loads(text)
    return Lexicon(lambda _: frozen["levels"], [frozen["length"]], frozenset(frozen["quiet"]))
