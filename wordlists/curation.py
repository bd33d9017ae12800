"""The model-labelled lists that adjust a language's sources."""

from collections.abc import Callable
from pathlib import Path

from bot.engine.familiarity import EVERYDAY_LEVEL, FAMILIAR_LEVEL
from bot.sources.languages import curated

HERE = Path(__file__).parent
NOT_EVERYDAY_LEVEL = 40
ADDED_LEVEL = 50


def adjust(levels: dict[str, int], code: str, key_of: Callable[[str], str]) -> None:
    def listed(*names: str) -> set[str]:
        return {key_of(word) for name in names for word in curated(code, name)}

    for word in listed("added"):
        levels[word] = min(levels.get(word, ADDED_LEVEL), ADDED_LEVEL)
    for word in listed("everyday"):
        levels[word] = min(levels.get(word, EVERYDAY_LEVEL), EVERYDAY_LEVEL)
    for word in listed("familiar"):
        levels[word] = min(levels[word], FAMILIAR_LEVEL)
    for word in levels.keys() & listed("rare", "quiet"):
        levels[word] = max(levels[word], NOT_EVERYDAY_LEVEL)
    for word in listed("blocked", "junk"):
        levels.pop(word, None)
