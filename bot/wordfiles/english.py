"""The built-in English words."""

from functools import cache
from importlib.resources import files
from string import ascii_lowercase

from bot.engine.lexicon import Lexicon


@cache
def english() -> Lexicon:
    """One per process. Each length is read from disk when first needed."""
    lengths = [
        int(entry.name.removesuffix(".txt"))
        for entry in (files("wordlists") / "english").iterdir()
        if entry.name.endswith(".txt")
    ]
    return Lexicon(
        _levels,
        lengths,
        quiet=_curated("quiet"),
        blocked=_curated("blocked"),
        not_ends=_curated("not-ends"),
        letters=lambda: ascii_lowercase,
    )


@cache
def clues() -> dict[str, str]:
    lines = (files("wordlists") / "clues.txt").read_text("utf-8").splitlines()
    return dict(line.split("\t") for line in lines if not line.startswith("#"))


def _levels(length: int) -> dict[str, int]:
    fields = (files("wordlists") / "english" / f"{length:02}.txt").read_text("ascii").split()
    return dict(zip(fields[::2], map(int, fields[1::2]), strict=True))


def _curated(name: str) -> frozenset[str]:
    lines = (files("wordlists") / "curated" / f"{name}.txt").read_text("utf-8").splitlines()
    return frozenset(line for line in lines if line and not line.startswith("#"))
