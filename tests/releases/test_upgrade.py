"""The real bot, started on a database that the format 1 release left in mid-play."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from bot.db.opening import open_database
from bot.runtime.clock import DAY
from bot.runtime.delivery import Problem
from tests.chat.test_errors import post_button
from tests.releases.test_stored_data import HERE, NOW, query
from tests.world import buttons, plain, text_of

pytestmark = pytest.mark.database("sqlite")
FORMAT_1 = HERE / "format-1.db"


@pytest.fixture
def old(tmp_path):
    """Changes the format 1 database before it is opened."""
    path = Path(shutil.copy(FORMAT_1, tmp_path / "wordladder.db"))

    def change(sql):
        with closing(sqlite3.connect(path)) as db:
            db.executescript(sql)

    return change


async def upgraded(tmp_path, sql):
    await (await open_database(tmp_path)).close()
    return query(tmp_path / "wordladder.db", sql)


@pytest.fixture
async def server(old, open_world):
    """The fixture's first server, with its channel and its two players."""
    world = await open_world(start=datetime.fromtimestamp(NOW, UTC))
    world.guild = world.env.create_guild("Old", id=1)
    world.channel = world.guild.create_text_channel("games")
    world.sql("UPDATE settings SET value = ? WHERE name = 'channel_id'", world.channel.id)
    world.sql("UPDATE duels SET channel_id = ?", world.channel.id)
    world.ana, world.ben = world.member("Ana"), world.member("Ben")
    # SimCord chooses users' IDs, so the stored players are given them.
    with closing(sqlite3.connect(world.location / "wordladder.db")) as db, db:
        for table, column in [
            *((table, "user_id") for table in ("players", "games", "results", "totals")),
            *(("duels", column) for column in ("challenger_id", "opponent_id", "winner_id")),
        ]:
            sql = f"UPDATE {table} SET {column} = ? WHERE {column} = ?"
            db.executemany(sql, [(world.ana.id, 11), (world.ben.id, 12)])
    return world


async def press(server, custom_id, by):
    return await server.click(await post_button(server, custom_id), "Go", by)


async def test_a_game_in_progress_goes_on_by_its_old_buttons(server):
    hinted = await press(server, "game:hint:12:2", server.ana)
    assert "1 step so far · 2 hints" in plain(hinted)

    undone = await press(server, "game:undo:12:3", server.ana)
    assert "Change one letter" in text_of(undone)
    board = await press(server, "daily:play:1:10", server.ana)
    finished = await server.guess_in_box(board, " ".join(server.answer()), server.ana)

    assert "8 points" in text_of(finished)
    assert "Streak: 9" in text_of(finished)
    assert "Ana" in text_of(await press(server, "leaderboard:show:1", server.ben))


async def test_a_waiting_challenge_can_be_accepted_and_a_finished_duel_reopened(server):
    assert "wins" in text_of(await press(server, "duel:play:1", server.ben))

    accepted = await server.ana.click(await post_button(server, "duel:accept:2"), label="Go")

    assert buttons(accepted.followups[-1]) == ["Guess", "Give up"]


async def test_the_waiting_post_and_duel_result_are_each_posted_once(server):
    for _ in range(3):
        await server.wait(minutes=20)

    titles = sorted(plain(message).splitlines()[0] for message in server.public())
    assert titles == ["Daily #10 · Sat 10 Jan", "⚔️ Duel"]


async def test_every_schedule_becomes_a_job(old, tmp_path):
    old("UPDATE servers SET sending_since = 77, send_attempts = 2 WHERE server_id = 1")
    waiting = query(
        FORMAT_1,
        """SELECT 'daily post', server_id, 0, next_post_at FROM servers WHERE channel_id
           UNION SELECT 'post edit', server_id, message_id, refresh_at FROM posts WHERE refresh_at
           UNION SELECT 'duel result', server_id, duel_id, announce_at FROM duels
           WHERE announce_at""",
    )

    assert set(await upgraded(tmp_path, "SELECT kind, server_id, subject, due_at FROM jobs")) == {
        *waiting
    }
    assert len(waiting) == 10
    in_doubt = "SELECT attempts, first_tried_at FROM jobs WHERE kind = 'daily post'"
    assert await upgraded(tmp_path, in_doubt) == [(2, 77)]


@pytest.mark.parametrize(
    ("sentence", "problem"),
    [
        ("I am no longer in the server.", Problem.NOT_IN_SERVER),
        ("The channel has been deleted. Choose another with `/setup`.", Problem.CHANNEL_DELETED),
        ("I need View Channel and Send Messages in <#1>. Allow that.", Problem.CANNOT_VIEW),
        ("I need Send Messages in <#1>. Allow that, then run `/setup` again.", Problem.CANNOT_SEND),
        ("Discord refused my post in <#1>.", Problem.FORBIDDEN),
        ("Discord did not take it. I will try again.", Problem.NOT_TAKEN),
    ],
)
async def test_a_stored_sentence_becomes_its_problem(old, tmp_path, sentence, problem):
    old(f"UPDATE servers SET post_problem = '{sentence}', post_failures = 1 WHERE server_id = 1")
    assert await upgraded(tmp_path, "SELECT * FROM post_states") == [(1, problem, True)]


async def test_games_keep_their_deadlines_and_voidings(old, tmp_path):
    changed = "SELECT game_id, deadline, is_voided FROM games WHERE deadline OR is_voided"
    assert await upgraded(tmp_path, changed) == [
        (3, None, 1),
        (17, NOW + DAY, 0),
        (18, NOW + DAY, 0),
    ]


@pytest.mark.parametrize("kept", [0, 1])
async def test_the_id_of_a_deleted_duel_is_not_used_again(old, tmp_path, kept):
    old(f"DELETE FROM duels WHERE duel_id > {kept}")
    counters = await upgraded(tmp_path, "SELECT name, seq FROM sqlite_sequence ORDER BY name")
    assert counters == [("duels", 2), ("games", 18)]
