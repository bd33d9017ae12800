import asyncio
import csv
import json
import re
from random import Random

import pytest

from bot.features.play.service.games import GameAction
from bot.features.servers.rules.members import Player
from bot.hosting.wiring import Features
from bot.sources.languages import built_in
from tests.facts import tells


def test_puzzles(wordladder, english):
    arguments = ["puzzle", "--count", 20, "--length", 5, "--par", 4, "--seed", 7]
    puzzles = json.loads(wordladder(*arguments, "--json").out)

    assert len({frozenset([p["start"], p["end"]]) for p in puzzles}) == 20
    for puzzle in puzzles:
        assert list(puzzle) == ["start", "end", "par", "ladder", "difficulty"]
        assert puzzle["ladder"] in english.solve(puzzle["start"], puzzle["end"]).ladders()
        assert (puzzle["par"], len(puzzle["ladder"]), len(puzzle["start"])) == (4, 5, 5)
    lines = wordladder(*arguments).out.splitlines()
    assert lines == [f"{p['start'].upper()} → {p['end'].upper()}  par 4" for p in puzzles]
    assert re.fullmatch(r"[A-Z]{4} → [A-Z]{4}  par [456]\n", wordladder("puzzle").out)
    assert wordladder("puzzle", "--count", 5).out != wordladder("puzzle", "--count", 5).out


def test_too_few_puzzles_says_what_is_on_offer(wordladder):
    status, out, err = wordladder("puzzle", "--length", 3, "--par", 9)
    assert (status, out) == (2, "")
    assert tells(err, "3 letters", "par 9", "Puzzles available")
    assert re.search(r"\d at par 2", err)


@pytest.fixture
def data_dir(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDLADDER_DATA_DIR", str(tmp_path / "data"))
    return tmp_path / "data"


def test_export_while_the_bot_runs_with_no_name_a_formula(wordladder, data_dir):
    safe = {
        'Zoë, "Z"': 'Zoë, "Z"',
        "Jean-Luc": "Jean-Luc",
        "=1+1": "'=1+1",
        " +1": "' +1",
        "-1": "'-1",
        "@SUM(A1)": "'@SUM(A1)",
        "＝1": "'＝1",
        "a;=1": "a;'=1",
        "a\r=1": "a\r'=1",
    }

    async def play():
        features = await Features.open(data_dir, lambda: 1_767_225_600, Random(1))
        answer = " ".join((await features.posts.cards.todays(1)).daily.puzzle.ladder)
        for user_id, name in enumerate(safe):
            await features.play.games.guess(Player(1, user_id, name), answer)
        for server_id in (1, 2):
            board = await features.play.lobby.daily(Player(server_id, 99, "quitter"), server_id)
            await features.play.games.give_up(GameAction(board.game.id, 99, server_id))
        return features

    features = asyncio.run(play())
    try:
        result, unknown = wordladder("export", "--server", 1), wordladder("export", "--server", 3)
    finally:
        asyncio.run(features.close())

    header, *solved, gave_up = csv.reader(result.out.splitlines(keepends=True))
    assert ",".join(header) == "date,puzzle,user_id,name,steps,par,hints,points,banned"
    assert solved == [
        ["2026-01-01", "1", str(user_id), name, "5", "5", "0", "10", "0"]
        for user_id, name in enumerate(safe.values())
    ]
    assert gave_up == ["2026-01-01", "1", "99", "quitter", "", "5", "0", "0", "0"]
    assert (unknown.status, "no daily puzzle" in unknown.err) == (2, True)


def test_export_creates_no_database(wordladder, data_dir):
    result = wordladder("export", "--server", 1)
    assert (result.status, "no database" in result.err, data_dir.exists()) == (2, True, False)


def test_a_series_begins_on_a_monday_and_repeats_no_end(wordladder):
    month = json.loads(wordladder("puzzle", "--series", "--count", 28, "--seed", 1, "--json").out)
    assert [day["par"] for n, day in enumerate(month) if n % 7 != 2] == [4, 4, 5, 5, 6, 6] * 4
    assert len({day[end] for day in month for end in ("start", "end")}) == 56


@pytest.mark.parametrize("code", ["en", "fr"])
def test_a_series_gives_each_wednesday_a_title(wordladder, code):
    arguments = ["puzzle", "--series", "--count", 14, "--seed", 1, "--language", code]
    days, lines = json.loads(wordladder(*arguments, "--json").out), wordladder(*arguments).out

    assert [number for number, day in enumerate(days) if "title" in day] == [2, 9]
    assert (days[2]["start"], days[2]["end"], days[2]["title"]) in built_in(code).themes
    assert lines.splitlines()[2].endswith(f"  {days[2]['title']}")


def test_puzzles_and_neighbors_from_a_list(wordladder, tmp_path):
    (tmp_path / "own.txt").write_text("pin pan pat")
    drawn = json.loads(wordladder("puzzle", "--words", "own.txt", "--length", 3, "--json").out)
    assert sorted(drawn[0]["ladder"]) == ["pan", "pat", "pin"]
    assert wordladder("neighbors", "PAN", "--words", "own.txt").out.split() == ["pat", "pin"]


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ("neighbors zzzz", "unknown_word"),
        ("solve cat mouse", "length_mismatch"),
        ("solve cat dog --words nowhere.txt", "bad_word_list"),
        ("puzzle --length 6 --count 9999", "no_puzzle"),
        ("puzzle --length 9", "usage"),
    ],
)
def test_an_error_is_also_given_as_json(wordladder, arguments, code):
    result, without = wordladder(*arguments.split(), "--json"), wordladder(*arguments.split())
    error = json.loads(result.out)["error"]
    assert (error["code"], error["message"] in result.err) == (code, True)
    assert (result.status, result.err) == (without.status, without.err)
