"""The model-labelled lists that adjust a language's sources."""

import unicodedata
from collections.abc import Callable, Mapping
from pathlib import Path

from bot.engine.familiarity import EVERYDAY_LEVEL, FAMILIAR_LEVEL
from bot.sources.languages import Language, curated

HERE = Path(__file__).parent
NOT_EVERYDAY_LEVEL = 40
ADDED_LEVEL = 50


def caseless(spelling: str) -> str:
    """Keeps the accents, which tell two words apart."""
    return unicodedata.normalize("NFKC", spelling).casefold()


def spellings_in(code: str, name: str) -> set[str]:
    return {*map(caseless, curated(code, name))}


def adjust(levels: dict[str, int], spellings: Mapping[str, str], language: Language) -> None:
    """A rare or junk entry is about one spelling, so it spares a word shown in another."""

    def listed(name: str) -> set[str]:
        return {*map(language.key, curated(language.code, name))}

    def listed_as_shown(name: str) -> set[str]:
        entries = spellings_in(language.code, name)
        return {word for word in listed(name) if caseless(spellings.get(word, word)) in entries}

    for word in listed("added"):
        levels[word] = min(levels.get(word, ADDED_LEVEL), ADDED_LEVEL)
    for word in listed("everyday"):
        levels[word] = min(levels.get(word, EVERYDAY_LEVEL), EVERYDAY_LEVEL)
    for word in listed("familiar"):
        levels[word] = min(levels[word], FAMILIAR_LEVEL)
    for word in levels.keys() & (listed_as_shown("rare") | listed("quiet")):
        levels[word] = max(levels[word], NOT_EVERYDAY_LEVEL)
    for word in listed_as_shown("junk") | listed("blocked"):
        levels.pop(word, None)


def check_offensive_lists(
    language: Language, by_key: Mapping[str, list[str]], use: Callable[[str], float]
) -> None:
    """Stops if an entry would remove a word in use, or hide a commoner one, that folds the same.

    These lists hold for every spelling, because players leave accents off.
    """
    for name in ("blocked", "quiet"):
        entries = spellings_in(language.code, name)
        taken = [
            f"{entry} takes {other}"
            for entry in curated(language.code, name)
            for other in by_key.get(language.key(entry), ())
            if caseless(other) not in entries
            and use(other) > (use(entry) if name == "quiet" else 0)
        ]
        if taken:
            raise SystemExit(
                f"In {language.code}/curated/{name}.txt, {', '.join(taken)}. "
                "List both spellings if both offend, or else neither."
            )
