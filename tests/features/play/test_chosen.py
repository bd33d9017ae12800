"""A pair of one's own, and clued ladders."""

import re
from random import Random

import pytest

from bot.engine.puzzles.fairness import familiar_words
from bot.engine.puzzles.pool import PuzzlePool
from bot.sources.languages import clues, english
from tests.world import buttons, climbed, ends, plain


def word_for_the_clue(board):
    words = {clue: word for word, clue in clues().items()}
    clue = re.search(r"^`\d+` (.*)", plain(board), re.M)
    return clue and words[clue[1].replace("\\", "")]


@pytest.mark.database("sqlite")
@pytest.mark.parametrize(
    "typed", ["snow melt", "SNOW → MELT", "from snow to melt.", "start:snow end:melt", "snów, melt"]
)
async def test_a_pair_as_people_type_it(world, english, typed):
    board = await world.click(await world.say(f"!practice {typed}"), "Play")
    assert f"SNOW → MELT · par {english.solve('snow', 'melt').steps}" in plain(board)


async def test_a_pair_is_played_to_the_end_and_says_when_par_needs_rare_words(world, english):
    board = await world.slash("practice", start="love", end="hate")
    assert "Par needs rare words" in plain(board)
    done = await world.guess_in_box(board, " ".join(english.solve("love", "hate").best))
    assert "at par" in plain(done)
    assert ends(await world.click(done, "Another")) != ("love", "hate")
    assert "rare" not in plain(await world.slash("practice", start="cold", end="warm"))


@pytest.mark.database("sqlite")
@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("cold ecru", "No ladder"),
        ("cold mouse", "letters"),
        ("cold wxrm", "Did you mean"),
        ("cold cord", "nothing to solve"),
        ("cold cold", "nothing to solve"),
        ("charming sparking", "3 to 6 letters"),
        ("snow", "two words"),
        ("snow to", "two words"),
        ("snow melt rain", "two words"),
        ("5 clues", "have four letters"),
        ("stone money clues", "has no clue"),
    ],
)
async def test_an_impossible_request_is_told_why(world, typed, why):
    assert why in plain(await world.say(f"!practice {typed}"))
    assert world.sql("SELECT * FROM games") == []


async def test_half_a_pair_and_a_pair_with_a_par_are_refused(world):
    assert "or neither" in plain(await world.slash("practice", start="snow"))
    assert "leave those out" in plain(await world.slash("practice", start="dog", end="cat", par=3))


@pytest.mark.parametrize("command", ["practice", "challenge"])
async def test_a_pair_is_no_way_around_the_spoiler_guard(world, command):
    await world.rig("cold cord card ward warm")
    await world.solve(by=world.admin)
    for by in (world.alice, world.admin):
        for pair in ("cold warm", "warm cold", "bold worm", "cold heat"):
            assert "could give away" in plain(await world.say(f"!{command} {pair}", by=by))


async def test_following_the_clues_reaches_par(world):
    board = await world.click(await world.say("!practice clues"), "Play")
    assert plain(board).splitlines()[0] == "Clued ladder"
    assert len(re.findall(r"^`\d`", plain(board), re.M)) == 5
    while word := word_for_the_clue(board):
        board = await world.guess_in_box(board, word)
    assert "One more letter" in plain(board)
    done = await world.click(board, buttons(board)[0])

    assert "6 steps, at par" in plain(done)
    assert word_for_the_clue(await world.click(done, "Another"))


async def test_clued_ladders_in_a_row_repeat_no_clue(world):
    boards = [plain(await world.slash("practice", clues=True)) for _ in range(10)]
    given = re.findall(r"^`\d` (.*)", "\n".join(boards), re.M)
    assert (len(given), len({*given})) == (50, 50)


async def test_any_step_is_accepted_and_clues_and_hints_go_on_from_it_together(world):
    await world.slash("practice", start="milk", end="wine", clues=True)
    board = await world.slash("guess", words="mink")
    assert climbed(board) == ["milk", "mink"]
    await world.slash("hint")
    assert f"Play `{word_for_the_clue(board)}`" in plain(await world.slash("hint"))


def test_every_word_of_a_fair_puzzle_has_a_clue_that_does_not_hold_it():
    lexicon, book = english(), clues()
    pool = PuzzlePool(lexicon, 4, Random(1))
    in_pairs = {word for pairs in pool.by_par.values() for pair in pairs for word in pair}
    familiar = familiar_words(lexicon, 4)
    beside = {other for word in book for other in lexicon.links(4)[word]} & familiar

    assert in_pairs | beside <= book.keys()
    assert [word for word, clue in book.items() if word in clue.lower() or len(clue) > 45] == []
    assert len({*book.values()}) == len(book)


async def test_a_quiet_word_that_beats_par_is_called_under_par(world):
    board = await world.slash("practice", start="ants", end="gnus")
    par = int(re.search(r"par (\d+)", plain(board))[1])

    assert f"2 steps, {par - 2} under par" in plain(await world.slash("guess", words="anus gnus"))
