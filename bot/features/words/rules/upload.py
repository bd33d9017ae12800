"""From an uploaded file to a list that a server can keep."""

from dataclasses import dataclass

from bot.engine.familiarity import levels_by_count
from bot.engine.lexicon import Lexicon, by_length
from bot.engine.links import count_links
from bot.engine.snapshot import pack, unpack
from bot.features.words.rules.vocabulary import Packed
from bot.wordfiles.options import ReadOptions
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


def read_upload(data: bytes, name: str, options: ReadOptions, built_in: Lexicon) -> Upload:
    from bot.wordfiles.formats import read_word_list  # Only the reading process needs its memory.

    found = read_word_list(data, name, options)
    groups = by_length(levels_by_count(found.counts))
    options.limits.check_links(sum(map(count_links, groups.values())))
    return Upload(
        {length: pack(levels) for length, levels in groups.items()},
        len(found.counts),
        len({*found.counts.values()}) > 1,
        found.report,
        built_in.blocked.intersection(found.counts),
        built_in.quiet.intersection(found.counts),
    )


def as_file(packed: Packed) -> str:
    """Text that uploads as the same list, with counts that keep its order of familiarity."""
    levels = {word: level for text in packed.values() for word, level in unpack(text).items()}
    counts = {level: n for n, level in enumerate(sorted({*levels.values()}, reverse=True), start=1)}
    return "word,count\n" + "".join(f"{w},{counts[levels[w]]}\n" for w in sorted(levels))
