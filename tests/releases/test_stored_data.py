"""Data that any release stored opens, whole, in this one. scripts/make_fixture.py made it."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random
from unittest.mock import AsyncMock

import pytest

from bot.core.game import Player
from bot.core.leaderboards import Period
from bot.core.moderation import Admin
from bot.core.settings import ServerSettings
from bot.db.migrate import bundled_migrations
from bot.engine.query import Query
from bot.errors import InputError
from bot.services.export import results_csv
from bot.services.games import Press
from bot.services.wiring import Services
from bot.wordfiles.english import english

HERE = Path(__file__).parent
FIXTURES = sorted(HERE.glob("format-*.db"))
NOW = 1_768_046_400  # Noon on the tenth day.
ANA, BEN = Player(1, 11, "Ana (sample)"), Player(1, 12, "=Bén (sample)")


def query(path, statement):
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
        return db.execute(statement).fetchall()


@pytest.fixture(params=FIXTURES, ids=lambda path: path.stem)
def fixture(request):
    return request.param


@pytest.fixture
async def services(fixture, tmp_path):
    shutil.copy(fixture, tmp_path / "wordladder.db")
    services = await Services.open(tmp_path, "!", english(), lambda: NOW, Random(1))
    yield services
    await services.database.close()


def test_the_current_format_has_a_fixture_with_every_table_filled(tmp_path):
    fixture, schema = (
        HERE / f"format-{len(bundled_migrations())}.db",
        "SELECT sql FROM sqlite_master",
    )
    with closing(sqlite3.connect(tmp_path / "new.db")) as db:
        db.executescript("\n".join(bundled_migrations()))

    assert set(query(fixture, schema)) == set(query(tmp_path / "new.db", schema))
    for (table,) in query(fixture, "SELECT name FROM sqlite_master WHERE type = 'table'"):
        assert query(fixture, f"SELECT * FROM {table}"), table


async def test_opening_changes_no_row(services, fixture, tmp_path):
    for (table,) in query(fixture, "SELECT name FROM sqlite_master WHERE type = 'table'"):
        columns = ", ".join(row[1] for row in query(fixture, f"PRAGMA table_info({table})"))
        select = f"SELECT {columns} FROM {table}"
        assert set(query(tmp_path / "wordladder.db", select)) == set(query(fixture, select))


async def test_settings_and_words(services):
    settings = ServerSettings(1, "Europe/Paris", 9, 4, "?", channel_id=100, role_id=200)
    assert (await services.settings.overview(1)).settings == settings
    assert services.settings.prefix(1) == "?"
    neighbors = await services.ladders.neighbors(1, "cold")
    assert ("colz" in neighbors.rare, "wold" in neighbors.rare) == (True, False)
    assert (await services.words.overview(2)).own_list[:2] == ("palabras.csv", 7)
    ladder = (await services.ladders.page(2, Query("niño", "dado"), 0)).ladder
    assert ladder == ["niño", "nido", "nado", "dado"]


async def test_scores(services, tmp_path):
    async def table(period):
        return [
            (row.name, row.score) for row in (await services.leaderboards.page(1, 0, period)).rows
        ]

    assert await table(Period.ALL) == await table(Period.MONTH) == [(ANA.name, 80), (BEN.name, 8)]
    assert await table(Period.WEEK) == [(ANA.name, 40), (BEN.name, 0)]
    assert await table(Period.TODAY) == [(BEN.name, 0)]
    assert await table(Period.STREAK) == [(ANA.name, 8)]  # Across the outage.
    stats = await services.stats.of(1, ANA.user_id)
    assert (stats.spread.solved, stats.streak.freezes, stats.duels) == (8, 1, (1, 0, 0))
    assert "2026-01-02,2,12,'=Bén (sample),5,5,2,8" in results_csv(tmp_path, 1).splitlines()
    entries, _ = await services.moderation.log(1, 1)
    assert [entry.action for entry in entries] == ["excuse", "void", "block", "allow"]
    assert (await services.moderation.set_voided(Admin(1, 10), 12, None, False)).number == 1
    assert await table(Period.ALL) == [(ANA.name, 80), (BEN.name, 17)]


async def test_games_go_on(services):
    board = await services.lobby.daily(ANA, 1)
    assert (board.game.daily.day.number, board.game.steps, board.game.hint.stage) == (10, 1, 1)
    finished = await services.games.guess(ANA, " ".join(board.game.puzzle.ladder))
    assert (finished.game.status, finished.streak.length) == ("solved", 9)
    assert (await services.lobby.daily(BEN, 1)).game.is_shared
    with pytest.raises(InputError, match="no second try"):
        await services.lobby.daily(Player(1, 13, "gone"), 1)
    games = json.loads(await services.privacy.export(ANA.user_id))["games"]
    assert {game["mode"] for game in games} == {"daily", "practice", "duel"}
    assert (await services.games.guess_elsewhere(ANA.user_id, None, "zzz")).game.mode == "practice"
    spanish = (await services.lobby.archive(2, ANA.user_id, 1)).game
    answer = " ".join(spanish.puzzle.ladder)
    assert (await services.games.guess_in(Press(spanish.id, 11, 2), answer)).review.marks
    assert (await services.duels.accept(2, ANA.user_id, ANA.name))[1]


async def test_the_schedule_goes_on(services):
    deliver, revise, announce = AsyncMock(return_value=1010), AsyncMock(), AsyncMock()
    await services.posts.post_due(deliver, bool)
    await services.posts.refresh_due(revise)
    await services.duels.announce_results(announce)

    [post] = deliver.await_args.args
    assert (post.channel_id, post.role_id, post.card.recap.winners.names) == (100, 200, [ANA.name])
    assert 1009 in [call.args[1] for call in revise.await_args_list]
    assert announce.await_args.args[0].duel.winner_id == ANA.user_id
