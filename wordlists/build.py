"""Build wordlists/english/ from SCOWL and the lists in wordlists/curated/.

apt-get install scowl
python -m wordlists.build
"""

import argparse
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).parent
LENGTHS = range(3, 17)
ACCEPTED_LEVEL = 80
FAMILIAR_LEVEL = 20
EVERYDAY_LEVEL = 35
NOT_EVERYDAY_LEVEL = 40
ADDED_LEVEL = 50
EVERYDAY_SPELLINGS = {"english", "american"}


def fold_accents(word: str) -> str:
    decomposed = unicodedata.normalize("NFD", word)
    return "".join(char for char in decomposed if not unicodedata.combining(char))


def scowl_entries(scowl: Path) -> Iterator[tuple[str, int]]:
    for path in scowl.glob("*-words.*"):
        spelling, number = path.name.split("-words.")
        level = int(number)
        if level > ACCEPTED_LEVEL:
            continue
        if spelling not in EVERYDAY_SPELLINGS:
            level = max(level, NOT_EVERYDAY_LEVEL)
        for entry in path.read_text(encoding="utf-8").split():
            word = fold_accents(entry)
            if re.fullmatch("[a-z]+", word):
                yield word, level


def curated(name: str) -> list[str]:
    lines = (HERE / "curated" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def word_levels(scowl: Path) -> dict[str, int]:
    levels: dict[str, int] = {}
    for word, level in scowl_entries(scowl):
        levels[word] = min(level, levels.get(word, level))
    for word in curated("added"):
        levels[word] = min(levels.get(word, ADDED_LEVEL), ADDED_LEVEL)
    for word in curated("everyday"):
        levels[word] = min(levels.get(word, EVERYDAY_LEVEL), EVERYDAY_LEVEL)
    for word in curated("familiar"):
        levels[word] = min(levels[word], FAMILIAR_LEVEL)
    for word in levels.keys() & {*curated("rare"), *curated("quiet")}:
        levels[word] = max(levels[word], NOT_EVERYDAY_LEVEL)
    for word in [*curated("blocked"), *curated("junk")]:
        levels.pop(word, None)
    return levels


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the English word lists from SCOWL.")
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
    parser.add_argument("--output", type=Path, default=HERE / "english")
    options = parser.parse_args()
    if not any(options.scowl.glob("english-words.*")):
        parser.error(f"no SCOWL lists in {options.scowl}: install Debian's scowl, or pass --scowl")

    levels = word_levels(options.scowl)
    options.output.mkdir(parents=True, exist_ok=True)
    for length in LENGTHS:
        words = sorted(word for word in levels if len(word) == length)
        lines = "".join(f"{word} {levels[word]}\n" for word in words)
        (options.output / f"{length:02}.txt").write_text(lines, encoding="ascii", newline="\n")


if __name__ == "__main__":
    main()
