"""The files in forms/ all hold the same seven words, and those named counts* the same counts."""

import pickle
from itertools import product
from pathlib import Path
from random import Random

import pytest

from bot.wordfiles.cells import as_counts, is_numbering, letters_of, unwrapped
from bot.wordfiles.formats import read_word_list
from bot.wordfiles.options import ReadOptions
from bot.wordfiles.report import Note, Reason, Report
from bot.wording.style import COMMAND_LINE
from bot.wording.wordfiles import report_lines

FORMS = sorted(Path(__file__).with_name("forms").glob("*/*"))
COMMONEST_FIRST = ["word", "cold", "warm", "ox", "año", "straße", "café"]


def words(text, name="", **options):
    data = text if isinstance(text, bytes) else text.encode()
    return " ".join(read_word_list(data, name, ReadOptions(**options)).counts)


def report(text):
    return report_lines(read_word_list(text.encode()).report, COMMAND_LINE)


@pytest.mark.parametrize("path", FORMS, ids=lambda path: path.name)
def test_every_form_gives_the_same_words(path):
    found = read_word_list(path.read_bytes(), path.name)

    assert set(found.counts) == set(COMMONEST_FIRST)
    if path.name.startswith("counts"):
        assert sorted(found.counts, key=found.counts.get, reverse=True) == COMMONEST_FIRST
    else:
        assert set(found.counts.values()) == {0}


@pytest.mark.parametrize(
    "alphabet", ["кот кит", "οδος οδοί", "किताब कताब", "שלום חלום", "日本 日光"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-32"])
def test_any_alphabet(alphabet, encoding):
    assert words(alphabet.upper().replace(" ", "\n").encode(encoding)) == alphabet


@pytest.mark.parametrize(
    ("cells", "counts"),
    [
        (["1.234", "7", ""], [1234.0, 7.0, 0.0]),
        (["1.234", "0,5"], [1.234, 0.5]),
        (["-2", "-5", "?"], [4.0, 1.0, 0.0]),
    ],
)
def test_a_number_is_read_as_its_column_suggests(cells, counts):
    assert as_counts(cells) == counts


def test_numbering_may_have_gaps_and_ties():
    assert is_numbering([101, 102, 104, 105])
    assert is_numbering([1, 2, 2, 4])
    assert not is_numbering([1, 1, 2])


def test_a_cell_loses_its_wrapping_and_a_header_its_accents():
    assert [*map(unwrapped, ["**cat**", "“cat”,", "'tis"])] == ["cat", "cat", "'tis"]
    assert letters_of(" Wörter (list) ") == "worterlist"


def test_a_repeated_word_keeps_its_highest_count():
    assert read_word_list(b"word;count\r\nCat;7\r\nK9;2\r\ncat;1").counts == {"cat": 7.0}


def test_knuths_format_ranks_by_its_marks_and_counts():
    text = "* From the Stanford GraphBase\naargh\nabaci+1\nabout*124,18\nabsit ,,2\n* End\n"
    assert read_word_list(text.encode()).counts == {
        "aargh": 0,
        "abaci": 11,
        "about": 242,
        "absit": 2,
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("word\nward\nwarm", "word ward warm"),
        ("Word\nward\nwarm\ncat", "ward warm cat"),
        ("word,ward\ncold,cord", "word ward cold cord"),
        ("word - a unit of language\nox - an animal", "word ox"),
        ("word\ta unit of language\nox\tan animal", "word ox"),
        ("word 12\nterm 7", "word term"),
        ("word,noun\nrun,verb", "word run"),
        ("word count\nox 12\ncat 7", "ox cat"),
        ("word,translation\ncat,gato\nox,buey", "cat ox"),
        ("Cold\n\ncord\ncard", "cold cord card"),
        ("cold cord\ncard ward", "cold cord card ward"),
        ("cat\nice cream\nhot dog\nox", "cat ox"),
        ("cat 5\nice cream 4\nox 1", "cat ox"),
        ("cold not warm, as ice is\ncord a thin rope\ncard a stiff paper", "cold cord card"),
        ("cat\ndog - a pet\nox 7\nemu, owl\nTotal: 5", "cat dog ox emu owl"),
        ('cat\t"a pet\ndog\ta pet\nox\tno pet', "cat dog ox"),
        ("cat,9\ndog,5\ntotal,1", "cat dog total"),
        ("-ing\ncat\ndog", "cat dog"),
        ("[animals]\ncat\ndog", "cat dog"),
        ("```\ncat\ndog\n```", "cat dog"),
        ("sep=:\nword:n\ncat:3", "cat"),
        ("300\n" + "Ox\n" * 1500 + "cat/S\n" * 50, "ox cat"),
        ("word,synonyms\ncold,icy,chilly\nox\ncard,ticket", "cold ox card"),
        ("word,next\ncold,bold\ncord,lord\ncard,hard", "cold cord card"),
        ("Front\tBack\ncold\tnot warm\nox\ta beast", "cold ox"),
        ("•\tcold\n•\tcord\n•\tcard", "cold cord card"),
        ("cold\tn\ncord\tn\ncard\tv", "cold cord card"),
        ("cold,N/A\ncord,4\ncard,3\nox,9", "cold cord card ox"),
        ("level\tflat surface\nox\ta beast", "level ox"),
        ("Title: Words\nAuthor: me\n\ncold, cord, ox", "cold cord ox"),
        ("Animals\n\ncat, dog, sea lion, ox", "cat dog ox"),
        ("Animals\n1. Cat\n2. Ox\n3. Emu", "cat ox emu"),
        ("Pets\ncat\ndog\nemu\nowl\nyak", "cat dog emu owl yak"),
        ("cold (adj), cord (n)\nox (n), emu (n)", "cold cord ox emu"),
        ("cold:5,cord:4,ox:3", "cold cord ox"),
        ("1. cold\t3. ox\n2. cord\t4. emu", "cold ox cord emu"),
        ("/*\nCopyright\n*/\n#2024 edition\ncat\nPage 3\nox ; note\nemu\nowl", "cat ox emu owl"),
        ("**cold** - not warm\n**ox** - a beast", "cold ox"),
        ("- [ ] cold\n1- ox\n➤ emu", "cold ox emu"),
        ('word\tdef\ncold\t"icy\ncord\trope\nox\t5"', "cold cord ox"),
        ("[cold, cord, ox]", "cold cord ox"),
        ('[{"name": "pets", "words": ["cat"]}, {"name": "farm", "words": ["ox"]}]', "cat ox"),
        ('{"words": {"cat": "a pet", "ox": "a beast"}}', "cat ox"),
        ('{"words": "cat, ox, emu"}', "cat ox emu"),
        ('{"0": "cat", "1": "ox"}', "cat ox"),
        ("3\ncat\ndog\nox", "cat dog ox"),
        ('["cat", 7, null, true, "null"]', "cat null"),
        ('{"cat": 1, "words": 1, "ox": 1}', "cat words ox"),
        ('{"cat": ["a small pet"], "ox": ["a big beast"]}', "cat ox"),
        ('{"words": ["cat"]}', "cat"),
        ("word\nthe state of being tall\ncord\na thin rope\nox\nto go very far", "word cord ox"),
        ("cat\nman of war\ndog\ntug of war\nox", "cat dog ox"),
        ("06\n" + "cat\ndog\n" * 100 + "km/h", "cat dog"),
        ("cat noun 9\nrun verb 7\nox noun 8", "cat run ox"),
        (
            "Vocabulary\n\nant,5\nbee,9\ncat,2\ndog,7\nemu,1\nfox,3\ngnu,8\nhen,4",
            "ant bee cat dog emu fox gnu hen",
        ),
        ("cat noun\nrun verb\nowl noun\nemu", "cat run owl emu"),
        (
            "words, metes\nrises, known\nelder, nixed\nlaird",
            "words metes rises known elder nixed laird",
        ),
        (
            "yourself,points,\nperhaps,full,\nloved,ox,\ncat,emu",
            "yourself points perhaps full loved ox cat emu",
        ),
        ("fee\xa046\ndeed\xa0836\nox\xa01\xa0200", "fee deed ox"),
        ('{"3": {"cat": 1, "emu": 1}, "2": {"ox": 1}, "4": {"cold": 1}}', "cat emu ox cold"),
        ('cat - a pet, also: ("puss", "kitty")\nox - a beast\nemu - a bird', "cat ox emu"),
        ("rank:word\n1:cat\n2:ox", "cat ox"),
        ('[["Word"], ["cat"], ["ox"]]', "cat ox"),
        ("cat\t['puss', 'kitty']\nox\t['bull', 'steer']\nemu\t['bird', 'ratite']", "cat ox emu"),
        ('cat = a pet ("puss", "kitty")\nox = a beast\nemu = a bird', "cat ox emu"),
    ],
)
def test_look_alikes(text, expected):
    assert words(text) == expected


@pytest.mark.parametrize(
    "text",
    ["1,cat\n2,horse\n3,ox", "cat,3\nhorse,5\nox,2", "101 cat\n102 horse\n103 ox"],
)
def test_numbering_and_lengths_are_not_counts(text):
    assert read_word_list(text.encode()).counts == {"cat": 0, "horse": 0, "ox": 0}


@pytest.mark.parametrize(
    "text",
    [
        "word,Frequency rank\nemu,3\ncat,1\nox,2",
        "1\tcat\t900\n2\tox\t500\n2\temu\t499",
        "emu,80\ncat,1,200\nox,900",
        "emu 800\ncat 1.2M\nox 900k",
        "80 emu\n7,427 cat\n1,200 ox",
        "emu [80]\ncat [742]\nox [120]",
        "word,n,frequency\nemu,3,1\ncat,3,9\nox,2,5",
        "emu,\ncat,-2.5\nox,-4\nCat,-9",
        "my words\nemu 1\ncat 9\nox 5",
        "Top 100 words\nemu 1\ncat 9\nox 5",
        '{"word": {"0": "emu", "1": "cat", "2": "ox"}, "count": {"0": 1, "1": 9, "2": 5}}',
    ],
)
def test_counts_however_they_are_written(text):
    counts = read_word_list(text.encode()).counts
    assert counts.keys() == {"cat", "ox", "emu"}
    assert counts["cat"] > counts["ox"] > counts["emu"]


def test_what_is_skipped_is_counted_with_its_reason():
    entries = ["Pets", "", "cat", "dog", "emu", "owl", "k9", "b52", "u2", "r2", "ice age", "don't"]
    assert report("\n".join([*entries, "z" * 65])) == [
        'Skipped 4 (has a digit): "k9", "b52", "u2", …',
        'Skipped 1 (has a space): "ice age"',
        'Skipped 1 (has punctuation): "don\'t"',
        f'Skipped 1 (has over 64 letters): "{"z" * 39}…"',
        'Skipped 1 (is a title or a total): "Pets"',
    ]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("cat\nox\nCat\ncat", 'Skipped 2 duplicates: "Cat", "cat"'),
        ("cat\n#ox\nemu", 'Skipped 1 comment: "#ox"'),
        ("/* My\nwords */\ncat\nox", 'Skipped 1 comment: "/* My words */"'),
        ("word,n\ncat,5\n,4\nox,9", "Skipped 1 entry with no word."),
        ("word,n\ncat,5\n#ox,4\nemu,9", 'Skipped 1 comment: "#ox,4"'),
        ("word,n\ncat,5\nword,n\nox,9", 'Skipped 1 (is a title or a total): "word n"'),
        ("word,n\ncat,5\nox,9\nTotal,14", 'Skipped 1 (is a title or a total): "Total"'),
        ("cat, 42, ox, emu", 'Skipped 1 (has a digit): "42"'),
        ("cat\n**\nox", 'Skipped 1 (has punctuation): "**"'),
        ('a = ["cat", "ox"]\nb = [x, "emu"]', 'Skipped 1 (is in no array): "emu"'),
        ('["cat", null, "", "ox"]', "Skipped 2 entries with no word."),
        ('[{"word": "cat"}, {"id": 2}, null]', "Skipped 2 entries with no word."),
    ],
)
def test_no_entry_is_left_out_in_silence(text, line):
    assert line in report(text)


@pytest.mark.parametrize("form", ["{}", "{},7", "{} - a thing", "- {}"])
def test_the_words_and_the_skipped_entries_add_up(form):
    pool = ["cat", "Cat", "dog", "emu", "owl", "yak", "k9", "don't", "# note", "z" * 65]
    entries = ["ox", *Random(1).choices(pool, k=300)]
    found = read_word_list("\n".join(map(form.format, entries)).encode())
    assert len(found.counts) + found.report.skipped.total() == len(entries)


@pytest.mark.parametrize(
    "text",
    [
        "COLD lacking heat [adj]\nCORD a thin rope [n]\nCOLDER\nCORDAGE",
        "COLD lacking heat [adj]\nCOLDER\nCORD\nCORDAGE",
        "COLD lacking heat\nCOLDER\nCORD rope\nCORDAGE",
        "COLD [adj COLDER, COLDEST]\nCOLDER <cold=adj> [adj]\nCORD a rope [n -S]\nCORDAGE",
        "cold lacking heat [adj]\ncord a thin rope [n]\ncolder\ncordage",
        "cold having no heat\ncord a thin rope\ncolder\ncordage",
        "COLD\xa0lacking\xa0heat\nCOLDER\nCORD a thin rope\nCORDAGE",
        "COLD,lacking heat\nCOLDER\nCORD\nCORDAGE",
        "COLD - lacking heat\nCOLDER\nCORD\nCORDAGE",
        "Cold: lacking heat\nColder\nCord: a thin rope\nCordage",
        "COLD\tlacking heat\nCOLDER\nCORD\nCORDAGE",
        "Scrabble words\n\nCOLD lacking heat\nCOLDER\nCORD a thin rope\nCORDAGE",
    ],
)
def test_only_some_words_are_defined(text):
    assert sorted(words(text).split()) == ["cold", "colder", "cord", "cordage"]


@pytest.mark.parametrize("defined", [0.001, 0.1, 0.4, 0.6, 0.78, 0.99])
def test_any_share_of_a_long_list_may_be_defined(defined):
    random = Random(1)
    heads = ["".join(letters) for letters in product("ABCDEFGH", repeat=4)]
    meanings = [" a thin rope, or cord [n -S]", " to go [v -ED, -ING]", " [n -S]", " <cold=adj>"]
    lines = [
        word + (random.choice(meanings) if random.random() < defined else "") for word in heads
    ]
    assert words("\n".join(lines)) == " ".join(heads).lower()


@pytest.mark.parametrize(
    "program",
    [
        "const answers = [\n'cold',\n'cord',\n]\n\nexport default answers\n",
        'import x from "y";\nexport const WORDS: string[] = ["cold", "cord"] as const;',
        "module.exports = [`cold`, `cord`];",
        "export default Object.freeze(['cold', 'cord'])",
        'pub const WORDS: [&str; 2] = ["cold", "cord"];',
        'static WORDS: &\'static [&\'static str] = &[\n  "cold", // it\'s "icy"\n  "cord",\n];',
        'fn main() {\n    let words = vec!["cold", "cord"];\n    println!("{}", words[0]);\n}',
        'package words\n\nimport "fmt"\n\nvar Words = []string{\n\t"cold",\n\t"cord",\n}',
        'class A {\n  static String[] WORDS = {"cold", "c\\u006frd"};\n}',
        'class A {\n  List<String> words = List.of("cold", "cord");\n}',
        'class A {\n  var words = new List<string> { "cold", "cord" };\n}',
        '#include <stdio.h>\n/* Words. */\nconst char *words[2] = {"cold", "cord"};',
        "\"\"\"Words.\"\"\"\nimport random\nWORDS = ('cold', 'cord')\nprint('one', 'two')",
        "WORDS = {'cold', 'cord'}",
        "<?php\n$words = array('cold', 'cord');",
        "<?php\nreturn [\n  'cold',\n  'cord',\n];",
        '-- Words\nlocal words = {"cold", "cord"}\nreturn words',
        'words <- c("cold", "cord")',
        'words=("cold" "cord")',
        'let words = ["cold"; "cord"]',
        'NSArray *words = @[@"cold", @"cord"];',
        'let words = vec![String::from("cold"), String::from("cord")];',
        'let words = vec!["cold".to_string(), "cord".into()];',
        'const WORDS: [[u8; 4]; 2] = [*b"cold", *b"cord"];',
        'const char *words[] = {"cold", "cord", NULL};',
        'char words[][5] = {{"cold"}, {"cord"}};',
        'struct A {\n  static let words: [String] = ["cold", "cord"]\n}',
        "module A\n  WORDS = %w[\n    cold\n    cord\n  ].freeze\nend",
        "my @words = qw(cold cord);",
        "const words = 'cold cord'.split(' ');",
        "const words = [...others, 'cold', 'cord'];",
        "export default {\n  words: ['cold', 'cord'],\n}",
        '(def words ["cold" "cord"])',
    ],
)
def test_an_array_in_any_language(program):
    assert words(program) == "cold cord"


def test_an_array_may_be_added_to():
    assert words("words = ['cat', 'ox']\nwords += ['emu', 'yak']") == "cat ox emu yak"


def test_every_word_of_nested_records_beside_a_note():
    text = '{"data": {"0": {"word": "cat"}, "1": {"word": "ox"}}, "notes": ["Made by me."]}'
    assert words(text, column="all") == "cat ox"


def test_a_report_survives_pickling():
    found = read_word_list(b"word,n\ncat,5\nk9,4\nox,9").report
    assert pickle.loads(pickle.dumps(found)) == found


def test_every_note_and_reason_has_its_own_line():
    everything = Report(64, dict.fromkeys(Note, "name"))
    for reason in Reason:
        everything.skip(reason, "entry")
    assert len({*report_lines(everything, COMMAND_LINE)}) == len(Note) + len(Reason)


def test_every_choice_that_was_made_is_said():
    assert "stems only" in report("2\ncat/S\nox")[0]
    assert report("id,word\n1,cat") == ['Read the words in column "word".']
    assert report('{"by": "me", "list": ["cat"]}') == ['Read the words under "list".']
    assert "--column word" in report("word\nward")[0]


@pytest.mark.parametrize(
    ("name", "size", "commonest"),
    [
        ("formats/en_50k.txt", range(46_000, 50_000), "you"),
        ("formats/1grams_english.csv", range(9_000, 10_000), "the"),
        ("formats/corpora-common.json", range(900, 1_000), "a"),
        ("words.dat", [5757], "which"),
    ],
)
def test_real_samples(data, name, size, commonest):
    counts = read_word_list((data / name).read_bytes(), name).counts
    assert len(counts) in size
    assert max(counts, key=counts.get) == commonest


@pytest.mark.parametrize("mark", [": ", " - ", " = "])
def test_a_header_that_names_the_chosen_column_is_no_title(mark):
    assert words(f"Beast{mark}Seen\ncat{mark}12\nox{mark}90\n", column="beast") == "cat ox"
    assert words(f"Left{mark}Right\ndog{mark}cat\nemu{mark}ox\n", column="right") == "cat ox"


@pytest.mark.parametrize(("title", "column"), [("Week: 1", "1"), ("Words: all", "all")])
def test_a_title_that_happens_to_hold_the_column_option_is_still_a_title(title, column):
    assert words(f"{title}\n\ncat\nox\nemu\n", column=column) == "cat ox emu"


@pytest.mark.parametrize(
    ("form", "column"),
    [
        ("{n} = {word}", None),
        ("{n} = {word}", "2"),
        ("{n} (3%) {word}", None),
        ("{n} = {word} 120", None),
        ("{n} = {word} = noun = 35", None),
    ],
)
def test_a_word_after_a_number_and_a_mark(form, column):
    counts = {"cat": 260, "ox": 38, "emu": 54}
    text = "\n".join(form.format(n=n, word=word) for word, n in counts.items())
    assert words(text, column=column) == "cat ox emu"


def test_the_footer_of_a_pandas_printout_gives_no_word():
    assert words("cat    12\nox      7\nemu     3\nName: count, dtype: int64") == "cat ox emu"


def test_a_phrase_among_definitions_gives_no_word():
    lines = ["cat - a pet", "ice cream - a cold sweet", "ox - a beast", "emu - a bird"]
    assert words("\n".join([*lines, "post office - a place for mail"])) == "cat ox emu"


@pytest.mark.parametrize("meaning", ["n. (old) a length of string", "adj. - very much like it"])
def test_a_definition_may_have_an_early_bracket_or_dash(meaning):
    assert words(f"cold\ncord {meaning}\ncard\nward {meaning}\nox") == "cold cord card ward ox"


def test_a_counted_dic_file_has_stems_whatever_its_flags_look_like():
    assert words("2\nकिताब/1\nपानी/2", "hi.dic") == "किताब पानी"
    assert words("9\n" + "Ox\n" * 40_000 + "cat/S", "en.dic") == "ox cat"


@pytest.mark.parametrize("mark", [" - ", " = "])
def test_a_word_and_a_number_may_both_come_before_a_mark(mark):
    counted = f"cold 93{mark}noun\ncord 7{mark}verb\nox 40{mark}noun"
    assert read_word_list(counted.encode()).counts == {"cold": 93, "cord": 7, "ox": 40}
    assert (
        words(f"1 cold{mark}thing\n2 cord{mark}rope\n3 ox{mark}beast", column="2") == "cold cord ox"
    )
