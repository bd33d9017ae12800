"""From an uploaded file to a word list or rulings. Only the reading process imports it."""

from collections.abc import Mapping

from bot.engine.familiarity import levels_by_count
from bot.engine.lexicon import by_length
from bot.engine.links import count_links
from bot.engine.puzzles.pool import LENGTHS
from bot.engine.snapshot import pack
from bot.engine.words import ENGLISH
from bot.features.words.rules.rulings import Rulings
from bot.features.words.rules.rulings_file import read_rulings
from bot.features.words.rules.upload import EncodingGuess, Upload
from bot.sources.languages import CODES, built_in, language_of, or_english
from bot.sources.merging import in_letters_of
from bot.wordfiles.cells import fraction, sample
from bot.wordfiles.formats import entries_in, open_file
from bot.wordfiles.options import ReadOptions
from bot.wordfiles.report import Note
from bot.wordfiles.tally import WordList, tally

WORDS_COMPARED = 1000
# The shares of them that a language must have. A related one, such as Italian, can have half.
ENOUGH_FOR_THE_SERVERS, ENOUGH, CERTAIN = 0.5, 0.8, 0.9


def read_file(
    data: bytes, name: str, options: ReadOptions, usual_language: str
) -> Upload | Rulings | EncodingGuess:
    """Goes no further than a guess at the encoding, which the admin must confirm."""
    content, report = open_file(data, options)
    if encoding := report.notes.get(Note.GUESSED_ENCODING):
        return EncodingGuess(encoding, report.accented)
    if (rulings := read_rulings(content, name)) is not None:
        return rulings
    found = tally(entries_in(content, name, options, report), options, report, None)
    return _as_upload(found, options, usual_language)


def _as_upload(found: WordList, options: ReadOptions, usual_language: str) -> Upload:
    if (
        found.language == ENGLISH
        and (code := _language_of(found.counts, usual_language)) != ENGLISH
    ):
        found = in_letters_of(language_of(code), found)
    offensive = built_in(or_english(found.language))
    groups = by_length(levels_by_count(found.counts))
    options.limits.check_links(sum(map(count_links, groups.values())))
    return Upload(
        {length: pack(levels, found.names) for length, levels in groups.items()},
        len(found.counts),
        len({*found.counts.values()}) > 1,
        found.report,
        offensive.blocked.intersection(found.counts),
        offensive.quiet.intersection(found.counts),
        found.language,
        len(found.names),
    )


def _language_of(counts: Mapping[str, float], usual: str) -> str:
    """The built-in language that has most of the list's commoner words, or else English."""
    short = sorted((word for word in counts if len(word) in LENGTHS), key=lambda w: -counts[w])
    commoner = short[: WORDS_COMPARED + len(short) // 4]
    shares = {}
    for code in dict.fromkeys([usual, *CODES]):
        key, words = language_of(code).key, built_in(code)
        shares[code] = fraction([*map(key, sample(commoner))], words.__contains__)
        if shares[code] >= CERTAIN:
            break
    best = max(shares, key=shares.__getitem__)
    if shares[best] >= ENOUGH:
        return best
    return usual if shares[usual] >= ENOUGH_FOR_THE_SERVERS else ENGLISH
