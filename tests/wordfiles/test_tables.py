"""Which column of a table holds the words, and when rows are one list instead."""

import re

import pytest

from tests.wordfiles.test_forms import report, words
from tests.wordfiles.test_refusals import refusal, workbook

CARDS = [
    ["aBcDeFgH", "Basic", "gato", "cat", "pets"],
    ["x9(#k=Lm", "Cloze", "buey", "ox", ""],
    ["//QwErTy", "Other", "oso", "bear", "wild"],
]


def joined(rows, separator=",", end=""):
    return "".join(separator.join(row) + end + "\n" for row in rows)


def offered(data, **options):
    return re.findall(r'"--column (.+?)"', refusal(data, **options))


@pytest.mark.parametrize(("name", "separator"), [("tab", "\t"), ("Semicolon", ";"), ("|", "|")])
def test_an_anki_export_offers_only_the_sides_of_its_cards(name, separator):
    head = f"#separator:{name}\n#html:false\n#guid column:1\n#notetype column:2\n#tags column:5\n"
    text = head + joined(CARDS, separator)
    assert offered(text)[:2] == ["3", "4"]
    assert words(text, column="3") == "gato buey oso"


def test_an_anki_export_may_name_its_columns():
    text = "#separator:comma\n#columns:Meaning,Word\ncat,gato\nox,buey\n"
    assert words(text) == "gato buey"


@pytest.mark.parametrize("header", ["guid,Note type,es,en,Tags", "ID,deck,es,en,topic"])
def test_columns_of_ids_and_tags_are_never_the_words(header):
    assert offered(f"{header}\n{joined(CARDS)}")[:2] == ["es", "en"]


def test_a_header_is_known_by_its_column_of_ids():
    assert words("id,es\nq7,gato\nabc,buey\nz9,oso") == "gato buey oso"


PHRASES = [
    ["ours", "the bear"],
    ["tout à coup", "all at once"],
    ["en retard", "running late"],
    ["loup", "the wolf"],
    ["bien entendu", "of course"],
]


@pytest.mark.parametrize("separator", ["\t", ",", ", ", ";", " | ", " - ", ": ", " = "])
def test_most_of_a_list_may_be_phrases(separator):
    text = joined(PHRASES, separator)
    assert words(text) == "ours loup"
    assert any("Skipped 3 (has a space)" in line for line in report(text))


def test_phrases_do_not_hand_the_choice_to_the_translations():
    rows = [[french, english.split()[-1]] for french, english in PHRASES]
    assert offered(joined(rows, "\t"))[:2] == ["1", "2"]


@pytest.mark.parametrize("empty_cells", [0, 1, 6])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "rows",
    [
        "Topic,Word Pets,cat Pets,dog Farm,goat",
        "Kind,Word Pets,wolf Farm,goat",
        "theme,word pets,cat wild,horse farm,ox",
        "cat,12 ox,7 goat,40",
    ],
)
def test_empty_cells_at_the_end_of_every_row_change_nothing(rows, separator, empty_cells):
    cells = [row.split(",") for row in rows.split()]
    expected = [row[1] for row in cells[1:]] if "ord" in rows else [row[0] for row in cells]
    assert words(joined(cells, separator, separator * empty_cells)).split() == expected


UNEVEN = [["gato", "cat", "pets"], ["buey", "ox"], ["oso", "bear", "wild"], ["pez", "fish"]]


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (joined(UNEVEN, "\t"), "a.txt"),
        (joined(UNEVEN), "a.csv"),
        (workbook(one=UNEVEN), "a.xlsx"),
        ("gato,cat,\nbuey,ox,\noso,bear,\n", "a.txt"),
        ("gato,cat,\nbuey,ox,\noso,bear,wild\n", "a.txt"),
        ("| gato | cat |\n| buey | ox |\n| oso | bear |\n", "a.md"),
        ("voy\tvas\tva\tvamos\tvais\tvan\nsoy\teres\tes\tsomos\tsois\tson\n", "a.txt"),
        ("gato,cat,,\nbuey,ox,,\noso,bear,wild,\n", "a.txt"),
        ("food,rice\nfood,corn\nhome,door\nhome,lamp\n", "a.txt"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_a_table_is_not_read_as_one_list(data, name):
    assert "all" in offered(data, name=name)


def test_an_empty_first_cell_does_not_move_the_others_left():
    assert words("gato\tcat\n\tox\noso\tbear\npez\tfish", column="1") == "gato oso pez"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("yak, ox, horse,\ncat, emu, goat,\n", "a.txt"),
        ("yak,ox,horse\ncat,emu\ngoat", "a.txt"),
        ("yak,ox,horse,cat,emu\ngoat", "a.csv"),
        ("cat\temu\tgoat\nhorse\tox\tyak", "a.txt"),
    ],
)
def test_a_list_on_several_lines_is_still_one_list(text, name):
    assert sorted(words(text, name).split()) == ["cat", "emu", "goat", "horse", "ox", "yak"]


@pytest.mark.parametrize("row", ["{},{},{},\n", '"{}","{}","{}",\n'])
def test_a_list_may_have_a_comma_after_every_word(row):
    text = row.format("yak", "ox", "horse") + row.format("cat", "emu", "goat")
    assert words(text, "a.txt") == "yak ox horse cat emu goat"


@pytest.mark.parametrize(
    "text",
    [
        "mot;genre;pluriel;anglais;thème;niveau\nchat;mâle;chats;cat;bêtes;bas\n"
        "oie;femelle;oies;goose;ferme;haut\n",
        "mot,anglais,thème\nchat,cat\noie,goose,ferme\n",
        "thème,Mot,anglais\nbêtes,chat,cat\nferme,oie\n",
        "thème,mot,anglais,\nbêtes,chat,cat,\nferme,oie,goose,\n",
    ],
)
def test_rows_under_a_header_of_words_are_a_table(text):
    assert words(text, "a.txt") == "chat oie"
