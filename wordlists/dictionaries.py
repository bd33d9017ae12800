"""A language's words from its spelling dictionaries, with levels from how often they are used."""

import csv
import math
import re
from collections import defaultdict
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

from wordfreq import get_frequency_dict

from bot.sources.languages import Language, curated
from wordlists.curation import NOT_EVERYDAY_LEVEL, caseless, check_offensive_lists, spellings_in
from wordlists.hunspell import forms

# The lowest Zipf frequency of each level. Only these coarse tiers of wordfreq's data are kept.
LEVELS = {10: 4.8, 15: 4.1, 20: 3.5, 35: 2.8, 50: 2.0, 65: 1.0}
UNSEEN_LEVEL = 80


def spellings_and_levels(
    language: Language, sources: Mapping[str, Any]
) -> tuple[dict[str, str], dict[str, int]]:
    """Of the spellings that are one word in this game, the most familiar is shown."""
    frequencies, added = get_frequency_dict(language.code), curated(language.code, "added")
    junk, rare = spellings_in(language.code, "junk"), spellings_in(language.code, "rare")
    by_key = defaultdict(list)
    for spelling in sorted(_words(language, sources) | {*added}):
        if {*(key := language.key(spelling))} <= language.alphabet:
            by_key[key].append(spelling)

    def use(spelling: str) -> float:
        return float(frequencies.get(spelling.casefold(), 0))

    def level(spelling: str) -> int:
        return max(_level(use(spelling)), NOT_EVERYDAY_LEVEL if caseless(spelling) in rare else 0)

    def merit(spelling: str) -> tuple[float, ...]:
        return caseless(spelling) not in junk, -level(spelling), use(spelling), spelling.islower()

    check_offensive_lists(language, by_key, use)
    spellings = {key: max(each, key=merit) for key, each in by_key.items()}
    levels = {key: level(spelling) for key, spelling in spellings.items()}
    return spellings | {language.key(word): word for word in added}, levels


def _words(language: Language, sources: Mapping[str, Any]) -> set[str]:
    """A capital marks a name, but for a noun in German. Abbreviations often have no vowel."""
    words = forms(sources["hunspell"], sources["longest"])
    if "list" in sources:
        words |= {*Path(sources["list"]).read_text("utf-8").split()}
    nouns = _german_nouns() if language.capitalises_nouns else set()
    return {
        word
        for word in words
        if (word.islower() or (word.istitle() and word in nouns))
        and not re.fullmatch("[b-df-hj-np-tv-xz]+", word.lower())
    }


def _german_nouns() -> set[str]:
    nouns = set()
    with (files("german_nouns") / "nouns.csv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table):
            if not re.search("name|Toponym|Abkürzung|Gebundenes", row["pos"]):
                nouns |= {*row.values()}
    return nouns


def _level(frequency: float) -> int:
    zipf = math.log10(frequency) + 9 if frequency else 0
    return next((level for level, lowest in LEVELS.items() if zipf >= lowest), UNSEEN_LEVEL)
