import re
import subprocess
import sys
from itertools import islice
from pathlib import Path
from random import Random

import pytest

from bot import UnknownWordError, WordIndex
from bot.engine.familiarity import FAMILIAR_LEVEL
from bot.engine.puzzles.pool import LENGTHS, PuzzlePool
from bot.engine.puzzles.themes import daily_series
from bot.sources.languages import CODES, built_in, curated, language_of, shown, spelling
from bot.sources.languages import english as lexicon
from wordlists.curation import HERE, caseless, spellings_in

SCOWL = Path("/usr/share/dict/scowl")


@pytest.fixture(scope="module")
def accepted():
    return {word for length in lexicon().lengths for word in lexicon().levels(length)}


def test_the_accepted_list_is_plain_modern_and_free_of_blocked_words(accepted):
    assert lexicon().lengths == list(range(3, 17))
    assert all(re.fullmatch("[a-z]{3,16}", word) for word in accepted)
    assert {"app", "blog", "emoji", "selfie", "tech", "cafe", "colour", "church"} <= accepted
    assert {"bao", "botox", "dosa", "goji", "larp", "mixtape", "soju", "spork"} <= accepted
    assert not accepted & {*lexicon().blocked, "xiv", "kcal"}


def test_it_holds_99_percent_of_enable(accepted, data):
    enable = {w for w in (data / "enable1.txt").read_text().split() if 3 <= len(w) <= 16}
    assert len(enable & accepted) / len(enable) >= 0.99


def test_the_tiers(accepted):
    is_everyday = lexicon().is_everyday
    assert all(map(is_everyday, ["oat", "teal", "scam", "color"]))
    assert not any(map(is_everyday, ["viced", "weest", "wive", *(lexicon().quiet & accepted)]))
    assert lexicon().level("card") <= FAMILIAR_LEVEL < lexicon().level("cord")


@pytest.mark.parametrize(
    "name", ["added", "blocked", "everyday", "familiar", "junk", "not-ends", "quiet", "rare"]
)
def test_each_curated_list_is_sorted_and_plain(name):
    words = curated("en", name)
    assert words == sorted(set(words))
    assert all(re.fullmatch("[a-z]{3,16}", word) for word in words)


@pytest.mark.skipif(not SCOWL.is_dir(), reason="Debian's scowl is not installed")
def test_the_committed_lists_are_what_the_script_builds(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "wordlists.build", "en", "--output", tmp_path], check=True
    )
    committed = {path.name: path.read_bytes() for path in (HERE / "en").glob("??.txt")}
    built = {path.name: path.read_bytes() for path in (tmp_path / "en").iterdir()}
    assert [name for name in {*committed, *built} if committed.get(name) != built.get(name)] == []


def test_no_quiet_word_is_volunteered(english, accepted):
    quiet = lexicon().quiet
    short = sorted(word for word in quiet & accepted if len(word) <= 4)
    assert len(short) > 50
    for word in short:
        around = english.neighbors(word)
        offered = {other for neighbor in around for other in english.neighbors(neighbor)}
        if around:
            ladders = english.solve(around[0], around[-1], edits=True).ladders()
            offered.update(*ladders)
        with pytest.raises(UnknownWordError) as typo:
            english.neighbors(word + "qq"[: 1 + (word + "q" in accepted)])
        assert not quiet & {*around, *offered, *typo.value.suggestions}


def test_a_quiet_word_counts_when_it_is_typed_and_in_a_list_of_ones_own(english):
    assert "shit" in lexicon().quiet
    assert english.shortest("shit", "ship") == ["shit", "ship"]
    assert english.solve("ship", "shot", via="shit").best == ["ship", "shit", "shot"]
    assert WordIndex(["ship", "shit"]).neighbors("ship") == ["shit"]


@pytest.mark.parametrize("code", CODES[1:])
def test_another_language_agrees_with_its_curated_lists_and_keeps_its_notice(code):
    words, language = built_in(code), language_of(code)

    def listed(*names):
        return {language.key(word) for name in names for word in curated(code, name)}

    def listed_as_shown(name):
        entries = spellings_in(code, name)
        return {word for word in listed(name) if caseless(spelling(word, code)) in entries}

    removed = listed("blocked") | listed_as_shown("junk")
    assert [word for word in removed if word in words] == []
    assert [word for word in listed("added", "familiar") - removed if word not in words] == []
    lowered = listed("quiet") | listed_as_shown("rare")
    assert [word for word in lowered if word in words and words.is_everyday(word)] == []
    for length in words.lengths:
        assert "Robyn Speer" in (HERE / code / f"{length:02}.txt").read_text("utf-8")[:1000]
        assert {*"".join(words.levels(length))} <= language.alphabet
    assert all(language.key(shown(word, code)) == word for word in words.levels(4))
    assert all(len(shown(word, code)) == 5 for word in islice(words.levels(5), 0, None, 7))


@pytest.mark.parametrize("code", CODES[1:])
def test_another_language_has_ten_years_of_puzzles_and_an_edited_series(code):
    pools = {length: PuzzlePool(built_in(code), length, Random(1)) for length in LENGTHS}
    assert all(pool.size > 300 for pool in pools.values())
    assert sum(len(pools[4].by_par[par]) for par in pools[4].daily_pars) >= 3650
    days = [*islice(daily_series(pools[4], Random(1)), 30)]
    assert len({word for day in days for word in (day.start, day.end)}) == 60
    start, *_, end = example = language_of(code).example
    assert [*example] in WordIndex.builtin(code).solve(start, end).ladders()


@pytest.mark.parametrize(
    ("code", "accepted", "refused"),
    [
        ("es", "casas ojos tiene añadí NEGRO", "págs etc madrid"),
        ("fr", "chevaux mangeons été ete cœur", "etc kcal nantes"),
        ("pt", "cães fizemos AÇÃO acao", "etc lisboa pedro"),
        ("de", "Auge Häuser FUSS Fuß ging dick", "inkl berlin hans"),
    ],
)
def test_it_accepts_what_a_speaker_would_type(code, accepted, refused):
    index = WordIndex.builtin(code)
    assert [
        word for word in [*accepted.split(), *refused.split()] if word in index
    ] == accepted.split()


def test_english_alone_loads_no_other_language():
    script = (
        "import sys; from bot import WordIndex; from bot.sources.languages import built_in;"
        "WordIndex.english().solve('cold', 'warm');"
        "print(built_in.cache_info().currsize, 'babel' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "1 False\n"
