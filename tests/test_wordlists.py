import re
import subprocess
import sys
from pathlib import Path

import pytest

from bot import UnknownWordError, WordIndex
from bot.engine.familiarity import FAMILIAR_LEVEL
from bot.wordfiles.english import english as lexicon
from wordlists import build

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
    words = build.curated(name)
    assert words == sorted(set(words))
    assert all(re.fullmatch("[a-z]{3,16}", word) for word in words)


@pytest.mark.skipif(not SCOWL.is_dir(), reason="Debian's scowl is not installed")
def test_the_committed_lists_are_what_the_script_builds(tmp_path):
    subprocess.run([sys.executable, "-m", "wordlists.build", "--output", tmp_path], check=True)
    committed = {path.name: path.read_bytes() for path in (build.HERE / "english").iterdir()}
    built = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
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
