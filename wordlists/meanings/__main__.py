"""Build the meanings of English words from WordNet and GCIDE. `make words` runs this."""

import argparse
from pathlib import Path

from bot.engine.words import ENGLISH
from bot.sources.languages import curated
from bot.sources.meanings import LENGTHS
from wordlists.curation import HERE
from wordlists.meanings import gcide, wordnet
from wordlists.meanings.choice import Chooser
from wordlists.meanings.fitness import is_fit
from wordlists.meanings.inflections import trace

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
    slurs = set(curated(ENGLISH, "blocked"))
    rude = slurs | set(curated(ENGLISH, "quiet"))
    modern, old = wordnet.read_senses(slurs), gcide.read_senses()
    senses = {
        word: [each for each in modern.get(word, []) if is_fit(each.gloss, rude, is_old=False)]
        + [each for each in old.get(word, []) if is_fit(each.gloss, rude, is_old=True)]
        for word in words
        if len(word) <= max(LENGTHS)
    }
    inflections = trace(senses, wordnet.read_irregular_forms(), words)
    return Chooser(senses, inflections, _verdicts(), {s for each in modern.values() for s in each})


def _polite_words() -> set[str]:
    lines = [line for path in FOLDER.parent.glob("[0-9][0-9].txt") for line in _lines(path)]
    return {line.split()[0] for line in lines} - set(curated(ENGLISH, "quiet"))


def _verdicts() -> dict[str, str]:
    fields = [line.partition(" ") for line in _lines(FOLDER / "verdicts.txt")]
    return {word: wanted for word, _, wanted in fields}


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text("utf-8").splitlines() if not line.startswith("#")]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Build the meanings of English words.")
    parser.add_argument("--output", type=Path, default=FOLDER)
    build(parser.parse_args().output)
