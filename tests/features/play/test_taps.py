"""A step in two taps: the board's menus of letters."""

import threading
from collections import defaultdict
from string import ascii_lowercase, ascii_uppercase

import pytest

from bot.engine.puzzles.pool import LENGTHS
from bot.engine.snapshot import take_snapshot
from bot.features.play.rules.letters import alphabet_of, letters_to_offer
from bot.features.play.service import boards
from bot.sources.languages import CODES, built_in, language_of
from tests.facts import tells
from tests.world import buttons, climbed, components_of, plain

RUSSIAN = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"


def menus(board):
    return [each for each in components_of(board) if "options" in each]


def labels(board, place):
    return "".join(option["label"] for option in menus(board)[place]["options"])


async def tap(world, board, place, label, by=None):
    menu = menus(board)[place]
    [value] = [option["value"] for option in menu["options"] if option["label"] == label]
    return (await (by or world.alice).select(board, [value], custom_id=menu["custom_id"])).response


async def practise_on(world, words, start, end):
    file = ("words.txt", "\n".join(words).encode())
    await world.slash("words upload", by=world.admin, file=file)
    return await world.slash("practice", start=start, end=end)


@pytest.fixture
async def board(world):
    await world.rig("cold cord card ward warm")
    return await world.slash("daily")


async def test_the_daily_is_solved_by_taps_alone_across_a_restart(world, board):
    board = await tap(world, await tap(world, board, 2, "R"), 1, "A")
    assert climbed(board) == ["cold", "cord", "card"]
    await world.restart()

    board = await tap(world, await tap(world, board, 0, "W"), 3, "M")

    assert world.sql("SELECT steps, points FROM results") == [(4, 10)]
    assert menus(board) == []


async def test_each_menu_has_every_other_letter_and_nothing_else(board):
    captions = [menu["placeholder"] for menu in menus(board)]
    assert captions == ["? O L D", "C ? L D", "C O ? D", "C O L ?"]
    for place, letter in enumerate("COLD"):
        others = ascii_uppercase.replace(letter, "")
        expected = [{"label": each, "value": each.lower(), "default": False} for each in others]
        assert menus(board)[place]["options"] == expected
    assert "Guess" in buttons(board)


async def test_a_wrong_letter_costs_nothing_and_says_why(world, board):
    board = await tap(world, await tap(world, board, 2, "R"), 0, "X")
    assert tells(plain(board), "`xord`", "word list")
    board = await tap(world, board, 2, "L")
    assert tells(plain(board), "`cold`", "already")

    assert climbed(await tap(world, board, 1, "A")) == ["cold", "cord", "card"]


async def test_a_choice_on_a_stale_board_changes_nothing(world, board):
    await world.slash("guess", words="bold")

    board = await tap(world, board, 0, "G")  # Gold would follow bold as well as cold.

    assert ("out of date" in plain(board), climbed(board)) == (True, ["cold", "bold"])
    assert climbed(await tap(world, board, 0, "G")) == ["cold", "bold", "gold"]


async def test_a_hint_marks_its_menu(world, board):
    board = await world.click(await tap(world, board, 2, "R"), "Hint")
    assert ["💡" in menu["placeholder"] for menu in menus(board)] == [False, True, False, False]


async def test_a_duel_has_the_menus_too(world):
    bob = world.member("bob")
    offer = await world.slash("duel", member=bob)
    board = (await bob.click(offer, label="Accept")).followups[-1]
    [(ladder,), *_] = world.sql("SELECT ladder FROM puzzles JOIN games USING (puzzle_id)")
    start, step = ladder.split()[:2]
    [place] = [at for at, letter in enumerate(step) if letter != start[at]]

    assert climbed(await tap(world, board, place, step[place].upper(), bob)) == [start, step]


async def test_six_letters_fit_in_a_message(world):
    board = await world.slash("practice", start="batter", end="bitten")
    board = await world.click(await tap(world, board, 1, "I"), "Hint")

    assert (len(menus(board)), "Finish with BITTEN" in buttons(board)) == (6, True)
    # The web board's two buttons and the way back to two other games would take five more.
    assert len([each for each in components_of(board) if "type" in each]) + 5 <= 40


@pytest.mark.parametrize(
    ("language", "start", "end", "place", "letter", "step", "run"),
    [
        ("es", "cana", "cosa", 2, "Ñ", "caña", "MÑO"),
        ("de", "rute", "note", 1, "Ö", "röte", "OÖP"),
    ],
)
async def test_a_longer_alphabet_fills_the_menu(
    world, language, start, end, place, letter, step, run
):
    await world.slash("settings language", by=world.admin, language=language)
    board = await world.slash("practice", start=start, end=end)

    assert [len(menu["options"]) for menu in menus(board)] == [25] * 4
    assert run in labels(board, place)
    assert climbed(await tap(world, board, place, letter)) == [start, step]


@pytest.mark.parametrize("code", CODES)
def test_no_step_is_hidden_in_a_built_in_list(code):
    for length in LENGTHS:
        words = built_in(code).levels(length)
        alphabet = alphabet_of(take_snapshot(built_in(code), length).text)
        assert {*alphabet} <= language_of(code).alphabet
        fitting = defaultdict(set)
        for word in words:
            for place, letter in enumerate(word):
                fitting[word[:place], word[place + 1 :]].add(letter)

        for word in words:
            offers = letters_to_offer(word, alphabet, words)
            assert [*map(len, offers)] == [min(25, len(alphabet) - 1)] * length, word
            for place, letters in enumerate(offers):
                assert fitting[word[:place], word[place + 1 :]] - {*letters} == {word[place]}


def test_the_rarest_letters_that_make_no_word_are_left_out():
    alphabet = "äöü" + ascii_lowercase
    first, second, _third = letters_to_offer("zoo", alphabet, {"öoo", "züo"})
    assert ({*alphabet} - {*first}, {*alphabet} - {*second}) == ({*"zäüa"}, {*"oäöa"})


async def test_an_uploaded_list_keeps_a_rare_letter_where_it_makes_a_word(world, monkeypatch):
    is_on_the_loop = []

    def offer_and_note_where(*arguments):
        is_on_the_loop.append(threading.current_thread() is threading.main_thread())
        return letters_to_offer(*arguments)

    monkeypatch.setattr(boards, "letters_to_offer", offer_and_note_where)
    common = [letter * 2 + last for letter in RUSSIAN.replace("ё", "") for last in "ая"]
    board = await practise_on(world, [*common, "кот", "кит", "кёт", "кёс"], "кот", "кёс")

    assert ["Ё" in labels(board, place) for place in range(3)] == [False, True, False]
    await world.restart()
    assert climbed(await tap(world, board, 1, "Ё")) == ["кот", "кёт"]
    assert is_on_the_loop == [False, False]


async def test_letters_that_share_a_capital_have_labels_of_their_own(world):
    board = await practise_on(world, ["φως", "πως", "πας", "σας", "σαν"], "σαν", "φως")
    assert labels(board, 2) == "ΑΠςΣΦΩ"
    assert climbed(await tap(world, board, 2, "ς")) == ["σαν", "σας"]


@pytest.mark.parametrize(
    "others",
    [
        [f"{letter}от" for letter in RUSSIAN],
        [chr(code) * 3 for code in range(ord("一"), ord("一") + 50)],
    ],
    ids=["too many steps", "too many letters"],
)
async def test_an_alphabet_that_cannot_fit_keeps_the_form_alone(world, others):
    board = await practise_on(world, [*others, "кот", "кит", "кис", "лис"], "кот", "лис")

    assert menus(board) == []
    assert climbed(await world.guess_in_box(board, "кит")) == ["кот", "кит"]
