"""A file of rulings is never taken for a word list, alone or beside one."""

import gzip
from io import BytesIO

import pytest
from openpyxl import Workbook

from bot.features.words.rules import rulings_file
from bot.features.words.rules.errors import WordsError
from bot.features.words.rules.rulings import Rulings
from bot.wordfiles.formats import open_file
from bot.wordfiles.options import ReadOptions
from tests.features.words.test_words import CHAIN, SPANISH, lines, typed
from tests.world import plain

PLAIN = "word,ruling\ncafé,allowed\ncold,blocked\n"
LIST, RULINGS = ("words.csv", lines(SPANISH)), ("rulings.csv", PLAIN.encode())

pytestmark = pytest.mark.database("sqlite")


def read_rulings(data, name=""):
    content, _report = open_file(data, ReadOptions())
    return rulings_file.read_rulings(content, name)


def workbook(rows):
    book, file = Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


FORMS = {
    "UTF-16 with tabs": PLAIN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": PLAIN.encode("utf-16-le"),
    "a code page": PLAIN.encode("cp1252"),
    "capitals and spaces": PLAIN.upper().replace(",", " ; ").encode(),
    "a space": PLAIN.replace(",", " ").encode(),
    "a hint": f"sep=|\n{PLAIN.replace(',', '|')}".encode(),
    "a title": f"Our rulings\n\n{PLAIN}".encode(),
    "no header": PLAIN.partition("\n")[2].encode(),
    "another header": PLAIN.replace("word,ruling", "palabra,regla").encode(),
    "another header and a count": "n;status;entry\n1;allowed;café\n2;blocked;cold\n".encode(),
    "quoted lines": "".join(f'"{line}"\r' for line in PLAIN.split()).encode("utf-16"),
    "more columns": 'n,Ruling,Why,Word\n1,allowed,"a,\nb",café\n2,blocked,,cold\n,,,\n'.encode(),
    "the commands' names": "Word,Ruling,Why\ncafé,Allow,tasty\ncold,block.,easy".encode("utf-16"),
    "those names and no header": "café;allow\ncold;block\n".encode(),
    "a title and no header": "Our rulings\ncafé,allowed\ncold,blocked\n".encode(),
    "a header sorted into the rows": "café,allowed\nword,ruling\ncold,blocked\n".encode(),
    "a comment": f"{PLAIN}# Ask before changing these\n".encode(),
    "empty cells": PLAIN.replace("\n", "," * 30 + "\n").encode(),
    "markdown": "| Word | Ruling |\n|--|--|\n| `café` | allowed |\n| cold | blocked |".encode(),
    "gzip": gzip.compress(PLAIN.encode()),
    "xlsx": workbook(line.split(",") for line in PLAIN.split()),
    "xlsx in one column": workbook([line] for line in PLAIN.split()),
}


@pytest.mark.parametrize("form", FORMS)
def test_rulings_are_read_however_they_were_saved(form):
    assert read_rulings(FORMS[form]) == Rulings(frozenset({"café"}), frozenset({"cold"}))


@pytest.mark.parametrize(
    "text",
    [
        "word\nruling\nallowed\nblocked\n",
        "black,block,clock",
        "answers = %w[cat ox]\nallowed = %w[emu yak owl]",
        "word,type\ncold,answer\nzoot,allowed\n",
        "cold lacking heat\nruling the last word\nwarm a bit hot\n",
        ",".join(["word", "ruling", *SPANISH.split()]),
    ],
)
def test_a_list_that_has_those_words_is_still_a_list(text):
    assert read_rulings(text.encode()) is None


@pytest.mark.parametrize(
    "rows",
    ["cold,alow", "cold", "cold,allowed\ncold,blocked", "cold,allowed\n" * 100_000],
    ids=["a slip", "no ruling", "both ways", "too large"],
)
def test_rulings_that_cannot_be_followed_are_refused(rows):
    with pytest.raises(WordsError):
        read_rulings(f"word,ruling\n{rows}".encode())


@pytest.mark.parametrize(
    "first", ["zoot,alowed", "word,blokced", "zoot,permitida", "zoot,", "zoot", "zoot allowed"]
)
@pytest.mark.parametrize("title", ["", "Our rulings\n"])
def test_a_mistyped_first_row_is_not_taken_for_a_header_or_a_title(title, first):
    with pytest.raises(WordsError) as refusal:
        read_rulings(f"{title}{first}\ncafe,allowed\ncold,blocked\nwarm,blocked".encode())
    assert refusal.value.word.rstrip(",") == first.rstrip(",")


def test_rulings_that_have_lost_their_words_are_no_word_list():
    with pytest.raises(WordsError):
        read_rulings(b"ruling\nallowed\nblocked\n")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("mine.csv", "word,ruling\nzoot,permitida\n"),
        ("mine.csv", "Ours\nword,ruling,why\nzoot,permitida,jazz\n"),
        ("rulings.csv", "palabra,regla\nzoot,permitida\ncold,bloqueada\n"),
        ("Rulings_1.csv", "zoot;permitida\n"),
        ("Copia_de_rulings.csv", "cafe,allowed\nzoot,permitida\ncold,bloked\n"),
    ],
)
def test_translated_rulings_are_known_by_their_header_or_name(name, text):
    with pytest.raises(WordsError) as refusal:
        read_rulings(text.encode(), name)
    assert refusal.value.word == "zoot,permitida"


def stored(world):
    lists = [name for (name,) in world.sql("SELECT file_name FROM word_lists")]
    return lists, sorted(world.sql("SELECT word, is_allowed FROM rulings"))


async def test_rulings_never_replace_the_list(world):
    await typed(world, LIST)
    assert "no rows" in plain(await typed(world, ("rulings.csv", b"word,ruling\n")))
    translated = b"palabra,regla\nzoot,permitida\ncold,bloqueada\n"
    assert "zoot,permitida" in plain(await typed(world, ("rulings.csv", translated)))
    assert stored(world) == (["words.csv"], [])

    for form in ("UTF-16 with tabs", "more columns"):
        assert "Loaded" in plain(await typed(world, ("rulings.csv", FORMS[form])))
    assert stored(world) == (["words.csv"], [("cafe", 1), ("cold", 0)])


@pytest.mark.slow
@pytest.mark.parametrize("files", [(LIST, RULINGS), (RULINGS, LIST)], ids=["list first", "last"])
async def test_a_list_and_rulings_in_one_message_are_both_loaded(world, files):
    await typed(world, *files)
    assert stored(world) == (["words.csv"], [("cafe", 1), ("cold", 0)])


@pytest.mark.slow
async def test_rulings_wait_with_a_list_that_is_asked_about(world):
    await typed(world, ("old.txt", lines(CHAIN)))
    question = await typed(world, LIST, RULINGS, channel=world.channel_without("attach_files"))
    assert stored(world) == (["old.txt"], [])

    await world.click(question, "Replace with no copy", by=world.admin)
    assert stored(world) == (["words.csv"], [("cafe", 1), ("cold", 0)])


@pytest.mark.slow
async def test_nothing_is_saved_unless_all_that_was_sent_can_be_used(world):
    assert "one of each" in plain(await typed(world, LIST, ("more.txt", lines(CHAIN))))
    assert "one of each" in plain(await typed(world, LIST, RULINGS, RULINGS))
    assert "`scan.pdf`" in plain(await typed(world, RULINGS, ("scan.pdf", b"%PDF-1.4")))
    assert "only once" in plain(await typed(world, LIST, options="column:2 column:1"))
    assert stored(world) == ([], [])


async def test_a_word_in_a_file_is_blocked_as_it_would_be_if_typed(world):
    await typed(world, ("rulings.csv", "café,blocked\nzété,allowed\n".encode()))
    assert stored(world) == ([], [("cafe", 0), ("zété", 1)])


async def test_two_spellings_of_one_word_cannot_have_both_rulings(world):
    answer = await typed(world, ("rulings.csv", "café,blocked\ncafe,allowed\n".encode()))

    assert "cafe" in plain(answer).lower()
    assert stored(world) == ([], [])
