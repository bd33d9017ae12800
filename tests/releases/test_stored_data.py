"""Data that any release stored opens, whole, in this one. tests/story.py tells what it holds."""

import json
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from unittest.mock import AsyncMock

import pytest

from bot.db.opening import open_database
from bot.db.schema import current_format, tables_of
from bot.db.url import PostgresUrl
from bot.engine.query import Query
from bot.features.duels.store import POST_RESULT
from bot.features.play.rules.errors import PlayError, PlayFault
from bot.features.play.service.games import GameAction
from bot.features.posts.store import EDIT_POST, SEND_POST
from bot.features.scores.rules.leaderboards import Period
from bot.features.scores.service.export import stream_results
from bot.features.servers.rules.members import Admin, Player
from bot.hosting.wiring import Features
from tests.databases import put_fixture, sql
from tests.jobs import run_due_jobs
from tests.story import ANA, BEN

HERE = Path(__file__).parent
# Format 1's schedules, which test_upgrade.py follows into the jobs table.
MOVED = {
    *("servers.next_post_at", "servers.sending_since", "servers.send_attempts"),
    *("servers.post_failures", "servers.post_problem", "posts.refresh_at", "duels.announce_at"),
    "web_sessions.token",  # It is the session's key now.
    "heartbeat.only_row",  # It is the shard now.
    # These are rows of the settings table now.
    *(f"servers.{name}" for name in ("timezone", "hour", "length", "language", "prefix")),
    *(f"servers.{name}" for name in ("channel_id", "posting", "publishes", "role_id")),
    *(f"servers.{name}" for name in ("is_role_open", "results", "results_channel_id")),
}
NOW = 1_768_046_400  # Noon on the tenth day.


def query(path, statement):
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
        return db.execute(statement).fetchall()


@pytest.fixture
async def features(fixture, location, tmp_path):
    put_fixture(fixture, location, tmp_path)
    features = await Features.open(location, lambda: NOW, Random(1))
    yield features
    await features.close()


def test_the_current_fixture_has_rows_in_every_table(current_fixture):
    tables = query(current_fixture, "SELECT name FROM sqlite_master WHERE type = 'table'")
    empty = [table for (table,) in tables if not query(current_fixture, f"SELECT * FROM {table}")]
    assert empty == [], "Fill each from its feature's tests/features/NAME/sample.py"


async def test_opening_changes_no_row(features, fixture, location):
    for (table,) in query(fixture, "SELECT name FROM sqlite_master WHERE type = 'table'"):
        if table == "sqlite_sequence" and isinstance(location, PostgresUrl):
            continue  # test_copying.py follows the counters.
        names = [row[1] for row in query(fixture, f"PRAGMA table_info({table})")]
        columns = ", ".join(name for name in names if f"{table}.{name}" not in MOVED)
        select = f"SELECT {columns} FROM {table}"
        assert set(sql(location, select)) == set(query(fixture, select))


@pytest.mark.database("postgres")
async def test_both_databases_upgrade_to_the_same_rows(features, location, tmp_path):
    on_sqlite = tmp_path / "fixture"
    await (await open_database(on_sqlite)).close()
    for table in tables_of(current_format()):
        select = f"SELECT {', '.join(table.columns)} FROM {table.name}"
        assert set(sql(location, select)) == set(sql(on_sqlite, select)), table.name


async def test_settings_and_words(features):
    stored = {"timezone": "Europe/Paris", "hour": "9", "prefix": "?"}
    stored |= {"channel_id": "100", "role_id": "200"}
    assert (await features.servers.settings.of(1)).stored.items() >= stored.items()
    assert features.servers.settings.prefixes[1] == "?"
    neighbors = await features.solver.service.neighbors(1, "cold")
    assert ("colz" in neighbors.rare, "wold" in neighbors.rare) == (True, False)
    assert (await features.words.lists.overview(2)).own_list[:2] == ("palabras.csv", 7)
    ladder = (await features.solver.service.page(2, Query("niño", "dado"), 0)).ladder
    assert ladder == ["niño", "nido", "nado", "dado"]


async def test_scores(features, location):
    async def table(period):
        return [
            (row.name, row.score)
            for row in (await features.scores.standings.page(1, 0, period)).rows
        ]

    assert await table(Period.ALL) == await table(Period.MONTH) == [(ANA.name, 80), (BEN.name, 8)]
    assert await table(Period.WEEK) == [(ANA.name, 40), (BEN.name, 0)]
    assert await table(Period.TODAY) == [(BEN.name, 0)]
    assert await table(Period.STREAK) == [(ANA.name, 8)]  # Across the outage.
    stats = await features.scores.standings.stats(1, ANA.user_id)
    duels = await features.duels.service.record(1, ANA.user_id)
    assert (stats.spread.solved, stats.streak.freezes, duels) == (8, 1, (1, 0, 0))
    assert (
        "2026-01-02,2,12,'=Bén (sample),5,5,2,8,0"
        in "".join(stream_results(location, 1)).splitlines()
    )
    entries, _ = await features.scores.moderation.log(1, 1)
    actions = [entry.action for entry in entries if entry.action != "setting"]
    assert actions[-4:] == ["excuse", "void", "block", "allow"]
    restored = await features.scores.moderation.set_voided(Admin(1, 10), 12, None, False)
    assert restored.numbers == [1]
    assert await table(Period.ALL) == [(ANA.name, 80), (BEN.name, 17)]


async def test_games_go_on(features):
    board = await features.play.lobby.daily(ANA, 1)
    assert (board.game.daily.day.number, board.game.steps, board.game.hint.stage) == (10, 1, 1)
    finished = await features.play.games.guess(ANA, " ".join(board.game.puzzle.ladder))
    streak = (await features.scores.standings.stats(1, ANA.user_id)).streak
    assert (finished.game.status, streak.length) == ("solved", 9)
    assert (await features.play.lobby.daily(BEN, 1)).game.is_shared
    with pytest.raises(PlayError) as refusal:
        await features.play.lobby.daily(Player(1, 13, "gone"), 1)
    assert refusal.value.fault is PlayFault.PLAYED_BEFORE_ERASING
    games = json.loads(await features.privacy.service.export(ANA.user_id, "".join))["games"]
    assert {game["mode"] for game in games} >= {"daily", "practice", "duel"}
    assert (
        await features.play.games.guess_elsewhere(ANA.user_id, None, "zzz")
    ).game.mode.key == "practice"
    spanish = (await features.play.lobby.archive(2, ANA.user_id, 1)).game
    answer = " ".join(spanish.puzzle.ladder)
    assert (await features.play.games.guess_in(GameAction(spanish.id, 11, 2), answer)).review.marks
    assert (await features.duels.service.accept(2, ANA.user_id, ANA.name))[1]


async def test_the_schedule_goes_on(features):
    deliver, revise, announce = AsyncMock(return_value=1010), AsyncMock(), AsyncMock()
    runner = features.runtime.jobs
    runner.handle(SEND_POST, partial(features.posts.service.send, deliver))
    runner.handle(EDIT_POST, partial(features.posts.service.edit, revise))
    runner.handle(POST_RESULT, partial(features.duels.service.post_result, announce))
    await run_due_jobs(features)

    post, _ = deliver.await_args.args
    assert (post.channel_id, post.card.recap.winners.names) == (100, [ANA.name])
    assert 1009 in [call.args[1] for call in revise.await_args_list]
    assert announce.await_args.args[0].duel.winner_id == ANA.user_id
