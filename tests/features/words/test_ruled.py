"""A list patched for a few rulings agrees with the same list built afresh."""

from datetime import date
from functools import partial
from random import Random

import pytest

from bot.engine import links as links_module
from bot.engine.lexicon import Lexicon
from bot.engine.puzzles import pool as puzzles_module
from bot.engine.puzzles.fairness import familiar_words
from bot.engine.puzzles.pool import PuzzlePool
from bot.features.words.rules.ruled import RuledLexicon
from bot.features.words.rules.rulings import Rulings
from bot.features.words.rules.snapshots import SnapshotWords, split_rulings
from bot.features.words.rules.vocabulary import RuledVocabulary
from bot.features.words.service.in_worker import vocabulary_of
from bot.sources.languages import english
from tests.facts import tells
from tests.world import ends, text_of


def random_rulings(rng, length):
    words = sorted(english().levels(length))
    near = sorted({word[:-1] + rng.choice("qzñ") for word in rng.sample(words, 20)})
    quiet = sorted(word for word in english().quiet if len(word) == length)
    familiar = sorted(familiar_words(english(), length))
    blocked = {*rng.sample(familiar, 25), *rng.sample(quiet, 3), near[0]}
    return Rulings(frozenset({*near, *rng.sample(words, 3)} - blocked), frozenset(blocked))


def afresh(rulings):
    base = english()
    rulings = Rulings(rulings.allowed - base.blocked, rulings.blocked)
    return Lexicon(
        partial(rulings.apply, base.levels), base.lengths, base.quiet, not_ends=base.not_ends
    )


@pytest.mark.parametrize("seed", range(6))
def test_the_patched_index_is_the_rebuilt_one(seed):
    length = 3 + seed % 3
    rulings = random_rulings(Random(seed), length)
    assert RuledLexicon(english(), rulings)._index(length) == afresh(rulings)._index(length)


@pytest.mark.parametrize("seed", range(3))
def test_every_puzzle_drawn_under_rulings_is_fair_under_them(seed):
    rng = Random(seed)
    rulings = random_rulings(rng, 4)
    pool = RuledVocabulary(vocabulary_of("en"), rulings).pool(4)
    exact = PuzzlePool(afresh(rulings), 4, rng)
    fair = {(pair, par) for par, pairs in exact.by_par.items() for pair in pairs}

    drawn = [pool.draw_daily(date(2026, 1, 1 + n % 7), [], rng) for n in range(100)]
    drawn += [pool.draw_casual(None, [], (), rng) for _ in range(100)]

    assert {(tuple(sorted([each.start, each.end])), each.par) for each in drawn} <= fair
    assert {(pair, 5) for pair in pool.by_par[5]} - fair, "the rulings should have spoiled some"


def test_a_snapshots_text_holds_exactly_its_words():
    rulings = random_rulings(Random(1), 3)
    pool = RuledVocabulary(vocabulary_of("en"), rulings).pool(3)
    words = SnapshotWords(*split_rulings(pool.words.text))
    candidates = {*english().levels(3), *rulings.allowed, "zzq", "10", "t c", ""}

    assert {word for word in candidates if word in words} == afresh(rulings).levels(3).keys()


async def test_a_game_after_a_ruling_builds_no_index_and_finds_no_pairs(world, monkeypatch):
    await world.slash("words block", by=world.admin, word="wold")
    monkeypatch.setattr(links_module, "link_by_change", None)
    monkeypatch.setattr(puzzles_module, "fair_pairs", None)

    board = await world.slash("practice")
    assert "Change letter" in text_of(await world.click(board, "Hint"))
    assert tells(text_of(await world.slash("guess", words="wold")), "`wold`", "word list")
    assert ends(await world.give_up(board)) == ends(board)
