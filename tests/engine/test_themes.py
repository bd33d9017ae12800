from datetime import date
from random import Random

import pytest

from bot.engine.lexicon import Lexicon, Theme
from bot.engine.puzzles.pool import LENGTHS
from bot.engine.puzzles.themes import draw_themed
from bot.engine.snapshot import pack
from bot.features.play.rules.drawing import draw_daily
from bot.features.play.rules.game import LONGEST_TITLE
from bot.features.words.rules.rulings import Rulings
from bot.features.words.rules.vocabulary import RuledVocabulary, Vocabulary, uploaded
from bot.features.words.service.in_worker import vocabulary_of
from bot.sources.languages import CODES, built_in

WEDNESDAY = date(2026, 1, 7)
SICK = Theme("sick", "well", "On the mend")
HEAD = Theme("head", "foot", "Top to bottom")
LESS = Theme("less", "more", "Adding up")
BOY = Theme("boy", "man", "Growing up")


def draw(themes, earlier=(), length=4, seed=1, words=None, day=WEDNESDAY):
    pool = (words or vocabulary_of("en")).pool(length)
    return draw_themed(themes, pool, day, earlier, Random(seed))


def other_days(count):
    return [("zzzy", "zzzz")] * count


def test_it_is_wednesdays_and_goes_as_written_in_an_order_drawn_for_each_server():
    themes = [SICK, HEAD, LESS]
    drawn = [draw(themes, seed=seed) for seed in range(20)]
    assert {(each.start, each.end, each.title) for each in drawn} == {*themes}
    assert [day for day in range(5, 12) if draw(themes, day=date(2026, 1, day))] == [7]


def test_a_theme_has_the_word_length_that_the_server_chose():
    boy = draw([SICK, BOY], length=3)

    assert (boy.title, draw([SICK, BOY]).title) == (BOY.title, SICK.title)
    assert draw([SICK, BOY], [boy.ladder, *other_days(40)], length=3) is None


def test_a_theme_waits_out_a_recent_end_or_run():
    run = ("aaaa", *draw([HEAD]).ladder[1:4], "bbbb")
    for recent in [("foot", "fool", "pool"), run]:
        assert draw([HEAD], [recent, *other_days(29)]) is None
        assert draw([HEAD], [recent, *other_days(30)]).title == HEAD.title


def test_a_theme_returns_only_after_a_year_and_after_all_the_others():
    sick, head = draw([SICK]).ladder, draw([HEAD]).ladder
    long_ago = [sick, head, *other_days(400)]

    assert draw([SICK], [sick, *other_days(364)]) is None
    assert draw([HEAD, SICK], long_ago).title == SICK.title
    assert draw([HEAD, SICK, LESS], long_ago).title == LESS.title
    assert draw([SICK, LESS], [*long_ago, ("more", "mare", "mane")]) is None
    assert draw([SICK, Theme("sick", "zzzz", "Never fair")], long_ago).title == SICK.title


@pytest.mark.parametrize("fault", ["a blocked end", "no everyday route", "a rare shortcut"])
def test_rulings_pass_over_a_theme(fault):
    levels = dict.fromkeys(["aaa", "baa", "bca", "bcc", "acc", "ppp"], 30) | {"bac": 60}
    lexicon = Lexicon(lambda _: levels, [3], quiet=frozenset(["aac"]))
    rulings = {
        "a blocked end": Rulings(blocked=frozenset(["acc"])),
        "no everyday route": Rulings(blocked=frozenset(["bca"])),
        "a rare shortcut": Rulings(allowed=frozenset(["aac"])),
    }
    themes, words = [Theme("aaa", "acc", "Round about")], Vocabulary(lexicon, Random(1))

    assert draw(themes, length=3, words=words).par == 4
    assert draw(themes, length=3, words=RuledVocabulary(words, rulings[fault])) is None


def test_a_theme_never_gives_the_helps_example_away():
    assert draw([Theme("cold", "warm", "Thaw")]) is None


def test_only_its_own_day_has_a_themes_pair():
    levels = dict.fromkeys(["aaa", "baa", "bba", "bbb", "abb", "ccc", "dcc", "ddc", "ddd"], 10)
    lexicon = Lexicon(lambda _: levels, [3], themes=[Theme("ccc", "ddd", "Mine")])
    pool = Vocabulary(lexicon, Random(1)).pool(3)
    drawn = [pool.draw_daily(date(2026, 1, 5), [], Random(seed)) for seed in range(20)]
    assert [each for each in drawn if each.start in ("ccc", "ddd")] == []


@pytest.mark.parametrize("code", CODES)
def test_every_listed_theme_can_be_played(code):
    themes, pool_of = built_in(code).themes, vocabulary_of(code).pool

    def is_valid(theme):
        puzzle = pool_of(len(theme.start)).themed(theme)
        is_titled = 0 < len(theme.title.strip()) == len(theme.title) <= LONGEST_TITLE
        return puzzle and 3 <= puzzle.par <= 8 and len(theme.start) in LENGTHS and is_titled

    assert [theme for theme in themes if not is_valid(theme)] == []
    assert len({frozenset([theme.start, theme.end]) for theme in themes}) == len(themes)


def test_english_has_six_years_of_themes():
    assert len(built_in("en").themes) >= 312


def test_an_uploaded_list_has_no_themes_even_with_the_same_words():
    english = built_in("en")
    own = uploaded({4: pack(english.levels(4))}, "en", frozenset(), english, Random(1))
    titles = [
        draw_daily(4, WEDNESDAY, [], Random(1), RuledVocabulary(words, Rulings())).puzzle.title
        for words in (vocabulary_of("en"), own)
    ]
    assert [*map(bool, titles)] == [True, False]


@pytest.mark.parametrize(
    ("code", "title", "blocked"),
    [("en", "On the mend", "mend"), ("en", "Growing up", "growing"), ("fr", "Le régal", "regal")],
)
def test_a_theme_whose_title_has_a_blocked_word_is_not_drawn(monkeypatch, code, title, blocked):
    listed = vocabulary_of(code)
    start, end, _title = next(each for each in listed.lexicon.themes if len(each.start) == 4)
    monkeypatch.setattr(listed.lexicon, "themes", [Theme(start, end, title)])

    def title_drawn(*words):
        ruled = RuledVocabulary(listed, Rulings(blocked=frozenset(words)))
        return draw_daily(4, WEDNESDAY, [], Random(1), ruled).puzzle.title

    assert (title_drawn(), title_drawn(blocked)) == (title, "")
