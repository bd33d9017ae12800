"""Build each language's lists from its sources and its curated lists. `make words` runs this."""

import argparse
import tomllib
from pathlib import Path

from bot.sources.languages import CODES, language_of
from wordlists.curation import HERE, adjust
from wordlists.scowl import scowl_levels

SHORTEST = 3


def build(code: str, output: Path) -> None:
    language = language_of(code)
    sources = tomllib.loads((HERE / code / "language.toml").read_text("utf-8"))["sources"]
    needed = Path(sources.get("scowl") or f"{sources['hunspell']}.dic")
    if not needed.exists():
        raise SystemExit(f"{needed} is missing: apt-get install {sources['packages']}")
    spellings: dict[str, str] = {}
    if "scowl" in sources:
        levels = scowl_levels(needed)
    else:
        from wordlists.dictionaries import spellings_and_levels  # English needs no libraries.

        spellings, levels = spellings_and_levels(language, sources)
    adjust(levels, spellings, language)
    notice = [f"# {line}" for line in sources.get("notice", "").splitlines()]
    output.mkdir(parents=True, exist_ok=True)
    for length in range(SHORTEST, sources["longest"] + 1):
        words = sorted(word for word in levels if len(word) == length)
        lines = [*notice, *(_line(w, levels[w], spellings.get(w, w)) for w in words), ""]
        (output / f"{length:02}.txt").write_text("\n".join(lines), encoding="utf-8", newline="\n")


def _line(word: str, level: int, spelling: str) -> str:
    return f"{word} {level}" if spelling == word else f"{word} {level} {spelling}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the built-in word lists.")
    parser.add_argument("codes", nargs="*", metavar="CODE", help=f"any of {', '.join(CODES)}")
    parser.add_argument("--output", type=Path, default=HERE)
    options = parser.parse_args()
    for code in options.codes or CODES:
        build(code, options.output / code)


if __name__ == "__main__":
    main()
