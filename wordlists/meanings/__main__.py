"""Build the meanings of English words from WordNet and GCIDE. `make words` runs this."""

import argparse
from collections.abc import Set
from pathlib import Path

from bot.engine.words import ENGLISH
from bot.sources.languages import english
from bot.sources.meanings import LENGTHS
from wordlists.curation import HERE
from wordlists.meanings import gcide, wordnet
from wordlists.meanings.choice import Chooser
from wordlists.meanings.fitness import is_fit
from wordlists.meanings.inflections import trace
from wordlists.meanings.senses import Sense

FOLDER = HERE / ENGLISH / "meanings"
PACKAGES = "wordnet-base wordnet-sense-index dict-gcide"
SOURCES = (wordnet.FOLDER / "data.noun", wordnet.FOLDER / "index.sense", gcide.FILE)
NOTICE = """\
# The meanings are from WordNet 3.0, Copyright 2006 by Princeton University, all rights reserved
# (wordlists/licenses/WordNet), and from GCIDE 0.48, the GNU version of the Collaborative
# International Dictionary of English (wordlists/licenses/GCIDE). They were chosen and shortened.
# This file is under the GPL, version 3 or later (wordlists/licenses/GPL-3), with no warranty.
"""


def build(output: Path) -> None:
    if missing := [path for path in SOURCES if not path.exists()]:
        raise SystemExit(f"{missing[0]} is missing: apt-get install {PACKAGES}")
    words = _polite_words()
    chooser = read_sources(words)
    output.mkdir(parents=True, exist_ok=True)
    for length in LENGTHS:
        meanings = {word: chooser.meaning(word) for word in sorted(words) if len(word) == length}
        lines = "".join(f"{word}\t{meaning}\n" for word, meaning in meanings.items() if meaning)
        (output / f"{length:02}.txt").write_text(NOTICE + lines, encoding="ascii", newline="\n")


def read_sources(words: set[str]) -> Chooser:
    lexicon = english()
    rude = lexicon.blocked | lexicon.quiet
    modern = _fit(wordnet.read_senses(lexicon.blocked), rude, is_old=False)
    old = _fit(gcide.read_senses(), rude, is_old=True)
    everyday = set(filter(lexicon.is_everyday, words))
    old = gcide.follow_references(old, everyday)
    senses = {word: modern.get(word, []) + old.get(word, []) for word in {*modern, *old}}
    inflections = trace(senses, wordnet.read_irregular_forms(), words)
    from_wordnet = {sense for own in modern.values() for sense in own}
    return Chooser(senses, inflections, _verdicts(), from_wordnet, everyday)


def _fit(senses: dict[str, list[Sense]], rude: Set[str], *, is_old: bool) -> dict[str, list[Sense]]:
    return {
        word: [sense for sense in own if is_fit(sense.gloss, rude, is_old=is_old)]
        for word, own in senses.items()
        if word.isalpha() and len(word) > 1 and word not in rude
    }


def _polite_words() -> set[str]:
    lexicon = english()
    return {word for length in lexicon.lengths for word in lexicon.levels(length)} - lexicon.quiet


def _verdicts() -> dict[str, str]:
    lines = (FOLDER / "verdicts.txt").read_text("utf-8").splitlines()
    fields = [line.partition(" ") for line in lines if not line.startswith("#")]
    return {word: wanted for word, _, wanted in fields}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Build the meanings of English words.")
    parser.add_argument("--output", type=Path, default=FOLDER)
    build(parser.parse_args().output)
