"""Any file gives a list or a worded refusal, in the reader that the bot and the command share."""

import gzip
import resource
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from random import Random
from time import process_time
from zipfile import ZipFile

import pytest

from bot.engine.limits import UPLOAD
from bot.engine.snapshot import unpack
from bot.engine.words import is_plain_word
from bot.errors import WordListError
from bot.features.words.rules.errors import WordsError
from bot.features.words.rules.rulings_file import read_rulings
from bot.features.words.rules.upload import EncodingGuess
from bot.features.words.service import upload_process
from bot.features.words.service.reading import read_file
from bot.wordfiles.formats import open_file
from bot.wordfiles.options import ReadOptions
from bot.wording.errors import explain
from bot.wording.style import COMMAND_LINE
from bot.wording.wordfiles import report_lines
from tests.fuzz.mutation import EFFORT, mutated
from tests.wordfiles.test_forms import FORMS

LONGEST = 20_000
# An upload has two minutes for 64 MB, so a file of 20 kB that needs this long has no proportion.
SECONDS = 5


def damaged(data, rng, others):
    """Goes inside an archive, since a checksum would otherwise refuse nearly everything."""
    if data.startswith(b"\x1f\x8b") and rng.random() < 0.7:
        return gzip.compress(mutated(gzip.decompress(data), rng, LONGEST, others))
    if not data.startswith(b"PK") or rng.random() < 0.2:
        return mutated(data, rng, LONGEST, others)
    with ZipFile(BytesIO(data)) as old, ZipFile(packed := BytesIO(), "w") as new:
        victim = rng.choice(old.namelist())
        for name in old.namelist():
            part = old.read(name)
            new.writestr(name, mutated(part, rng, LONGEST) if name == victim else part)
    return packed.getvalue()


def some_options(rng):
    if rng.random() < 0.8:
        return ReadOptions(limits=UPLOAD)
    column = rng.choice(["1", "2", "word", "all", "lines", "keys"])
    encoding = rng.choice([None, None, "utf-16", "cp1251", "utf-7", "unicode_escape", "rot13"])
    column = mutated(column, rng, 100) if rng.random() < 0.5 else column
    return ReadOptions(column, encoding, rng.choice([None, "1", "²"]), UPLOAD)


def peak_memory():
    return 1024 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def check_reading(data, name, options):
    try:
        upload = read_file(data, name, options, "en")
        if isinstance(upload, EncodingGuess):
            assert upload.accented
            upload = read_file(data, name, replace(options, encoding=upload.encoding), "en")
    except WordListError as error:
        explain(error, COMMAND_LINE)
        return
    words = [word for text in upload.packed.values() for word in unpack(text)]
    assert len(words) == upload.words > 0
    assert all(is_plain_word(word) and len(word) <= UPLOAD.letters for word in words)
    assert all(report_lines(upload.report, COMMAND_LINE))


@pytest.mark.parametrize("path", FORMS, ids=lambda path: path.name)
def test_a_damaged_word_file(path):
    rng, others = Random(path.name), [each.read_bytes() for each in FORMS]
    peak_before = peak_memory()  # The tests that ran earlier in this process have set it.
    for _ in range(10 * EFFORT):
        data, options = damaged(path.read_bytes(), rng, others), some_options(rng)
        began = process_time()
        check_reading(data, path.name, options)
        assert process_time() - began < SECONDS, (data, options)
    assert peak_memory() - peak_before < upload_process.MEMORY / 2


def test_a_damaged_file_of_rulings():
    rng, outcomes = Random(1), set()
    for _ in range(500 * EFFORT):
        data = mutated(b'word,ruling\nzoot,allowed\n"wold",blocked\n', rng, LONGEST)
        with suppress(WordsError, WordListError):
            rulings = read_rulings(open_file(data, ReadOptions())[0])
            outcomes.add(bool(rulings))
            assert not rulings or all(map(is_plain_word, rulings.allowed | rulings.blocked))
    assert outcomes == {True, False}
