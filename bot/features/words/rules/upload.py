"""A parsed upload, and writing a server's list and rulings back out as files."""

from dataclasses import dataclass

from bot.engine.snapshot import unpack
from bot.engine.words import capitals
from bot.features.words.rules.rulings import Rulings
from bot.features.words.rules.vocabulary import Packed, not_ends_of
from bot.wordfiles.report import Report


@dataclass(frozen=True, slots=True)
class Upload:
    """A parsed upload. `blocked` and `quiet` are its words that the offensive-word lists catch."""

    packed: Packed
    words: int
    is_ranked: bool
    report: Report
    blocked: frozenset[str]
    quiet: frozenset[str]
    language: str
    names: int


@dataclass(frozen=True, slots=True)
class EncodingGuess:
    """The likeliest encoding of an upload that is not Unicode, and a few words to check it by."""

    encoding: str
    accented: list[bytes]


def as_file(packed: Packed, language: str) -> str:
    """Text that uploads as the same list, with counts that keep its order of familiarity."""
    levels = {word: level for text in packed.values() for word, level in unpack(text).items()}
    counts = {level: n for n, level in enumerate(sorted({*levels.values()}, reverse=True), start=1)}
    names = {word: capitals(word[0], language) + word[1:] for word in not_ends_of(packed)}
    return "word,count\n" + "".join(
        f"{names.get(word, word)},{counts[levels[word]]}\n" for word in sorted(levels)
    )


def rulings_as_file(rulings: Rulings) -> str:
    kinds = {"allowed": rulings.allowed, "blocked": rulings.blocked}
    rows = [f"{word},{kind}\n" for kind, words in kinds.items() for word in sorted(words)]
    return "".join(["word,ruling\n", *rows])
