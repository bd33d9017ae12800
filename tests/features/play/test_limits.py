"""No request reads or writes an unbounded history, and what a player can pile up has a limit."""

import json

import pytest

from bot.features.play.rules.game import MOST_GAMES_OF_A_PUZZLE, MOST_PRACTICE_GAMES
from bot.features.play.service import games
from bot.features.play.store.games import finished_by
from bot.features.play.store.puzzles import seen_by
from bot.runtime import batches
from tests.facts import tells
from tests.world import plain

COUNTING = (
    "WITH RECURSIVE counted (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < ?)"
)


def copy_practice_game(world, copies):
    """Gives the player of the only game so many older ones, each with a puzzle of its own."""
    world.sql("UPDATE games SET opened_order = 100000")
    world.sql(
        f"""{COUNTING} INSERT INTO puzzles (drawn_for, start_word, end_word, par, ladder, word_set)
            SELECT drawn_for, start_word, end_word, par, ladder, word_set FROM puzzles, counted""",
        copies,
    )
    world.sql(
        """INSERT INTO games (puzzle_id, user_id, mode, opened_at, opened_order)
           SELECT puzzles.puzzle_id, user_id, mode, opened_at, puzzles.puzzle_id FROM games, puzzles
           WHERE puzzles.puzzle_id <> games.puzzle_id"""
    )


def count(world, table):
    return world.sql(f"SELECT COUNT(*) FROM {table}")[0][0]


async def test_a_new_practice_game_replaces_the_oldest_and_reads_only_recent_ones(world):
    await world.slash("practice")
    copy_practice_game(world, MOST_PRACTICE_GAMES + 1)
    read = world.features.runtime.database.read
    assert len(await read(lambda db: seen_by(db, world.alice.id))) == 1000

    for _ in range(3):
        await world.slash("practice", length=4)

    assert (count(world, "games"), count(world, "puzzles")) == (MOST_PRACTICE_GAMES,) * 2
    assert world.sql("SELECT game_id FROM games WHERE opened_order = 100000") == [(1,)]


async def test_erasure_deletes_a_long_history_in_many_transactions(world, monkeypatch):
    await world.slash("practice")
    copy_practice_game(world, 30)
    monkeypatch.setattr(batches, "SECONDS_PER_BATCH", 0)
    database, left = world.features.runtime.database, []
    write = database.write

    async def write_and_count(*arguments):
        outcome = await write(*arguments)
        left.append(count(world, "games"))
        return outcome

    monkeypatch.setattr(database, "write", write_and_count)
    await world.features.privacy.service.erase(world.alice.id)

    assert set(left) >= set(range(31))
    assert (count(world, "puzzles"), count(world, "word_sets")) == (0, 0)


async def test_an_export_is_read_and_written_a_row_at_a_time(world):
    await world.slash("practice")
    copy_practice_game(world, 100)

    pieces = await world.features.privacy.service.export(world.alice.id, list)

    assert len(json.loads("".join(pieces))["games"]) == 101
    assert max(map(len, pieces)) < 1000


async def test_one_puzzle_can_be_climbed_only_so_often(world):
    await world.rig("cold cord card ward warm")
    await world.solve()
    await world.wait(days=1, hours=1)
    done = await world.give_up(await world.slash("archive", number=1))
    world.sql(
        f"""{COUNTING} INSERT INTO games (puzzle_id, user_id, mode, status, is_replayable)
            SELECT puzzle_id, user_id, mode, status, TRUE
            FROM games, counted WHERE is_replayable""",
        2 * MOST_GAMES_OF_A_PUZZLE,
    )

    finished = await world.features.runtime.database.read(
        lambda db: finished_by(db, 1, world.alice.id)
    )
    assert len(finished) == MOST_GAMES_OF_A_PUZZLE
    for refusal in [
        await world.slash("archive", number=1),
        await world.click(done, "Hunt for more"),
    ]:
        assert f"{MOST_GAMES_OF_A_PUZZLE} times" in plain(refusal)


async def test_a_game_has_only_so_many_hints(world, monkeypatch):
    monkeypatch.setattr(games, "MOST_HINTS", 1)
    await world.click(await world.slash("practice"), "Hint")

    assert "the limit" in plain(await world.slash("hint"))
    assert world.sql("SELECT stage FROM hints") == [(1,)]


@pytest.mark.slow
@pytest.mark.parametrize("earlier_rulings", [0, 120])
async def test_a_ruling_stores_no_second_copy_of_the_list(world, english, earlier_rulings):
    await world.slash("practice")
    for number in range(earlier_rulings):
        word = "qz" + chr(ord("a") + number // 26) + chr(ord("a") + number % 26)
        world.sql("INSERT INTO rulings VALUES (?, ?, TRUE)", world.guild.id, word)
    for word in ["wold", "wald"]:
        await world.slash("words block", by=world.admin, word=word)
        board = await world.slash("practice", start="cold", end="warm")

    assert tells(plain(await world.guess_in_box(board, "wold")), "`wold`", "word list")
    assert "Change letter" in plain(await world.slash("hint"))
    sizes = sorted(size for (size,) in world.sql("SELECT LENGTH(words) FROM word_sets"))
    assert [size > 2000 for size in sizes] == [False, False, True]
    await world.erase()
    assert count(world, "word_sets") == 0


async def test_a_hints_time_in_a_worker_is_charged_to_the_server(world, monkeypatch):
    await world.slash("words block", by=world.admin, word="wold")
    board = await world.slash("practice")
    workers, owners = world.features.runtime.workers, set()
    run = workers.run
    monkeypatch.setattr(workers, "run", lambda owner, *more: owners.add(owner) or run(owner, *more))
    monkeypatch.setattr("bot.features.words.rules.rulings.FEW_RULINGS", 0)

    assert "Change letter" in plain(await world.click(board, "Hint"))
    assert owners == {world.guild.id}


async def test_duels_have_a_daily_limit_and_old_ones_are_erased_one_by_one(world, monkeypatch):
    monkeypatch.setattr("bot.features.duels.rules.MOST_IN_A_DAY", 2)
    for _ in range(2):
        await world.admin.click(await world.slash("duel", member=world.admin), label="Accept")
        for player in (world.alice, world.admin):
            await world.click(await world.slash("giveup", by=player), "Yes, give up", player)
    assert "the limit" in plain(await world.slash("duel", member=world.member("bob")))

    await world.wait(days=3)
    erase_history = world.features.duels.stored_data.erase_history
    now = int(world.env.now().timestamp())
    steps = await world.features.runtime.database.write(
        lambda db: len([*erase_history(db, world.alice.id, now)]), world.alice.id
    )
    assert (steps, count(world, "games")) == (2, 2)
    assert "2 drawn" in plain(await world.slash("stats", by=world.admin))
