"""Every table that holds someone's ID is covered by a feature's export and erasure."""

from random import Random
from types import SimpleNamespace

import pytest

from bot.db.schema import current_format, tables_of
from bot.hosting.wiring import Features
from bot.runtime.clock import DAY
from tests.databases import put_fixture
from tests.jobs import run_due_jobs

NOW = 1_768_046_400
FILL_THE_FIXTURE = "Store an ID in each such column, from tests/features/NAME/sample.py"
SERVER_COLUMNS = {"server_id", "drawn_for", "opened_in"}
DISCORD_IDS = ("server_id", "channel_id", "thread_id", "message_id", "role_id")


@pytest.fixture
async def stored(current_fixture, location, tmp_path):
    """The features on the current format's fixture, which has rows in every table."""
    put_fixture(current_fixture, location, tmp_path)
    clock = SimpleNamespace(now=NOW)
    features = await Features.open(location, lambda: clock.now, Random(1))
    yield features, clock
    await features.close()


def columns():
    return [(table.name, name) for table in tables_of(current_format()) for name in table.columns]


def person_columns():
    """A column that ends in _id holds a person, unless it names a row or a thing of Discord's."""
    row_ids = {table.generated_key for table in tables_of(current_format())} - {None, "user_id"}
    others = (*DISCORD_IDS, *row_ids)
    return [
        (table, column)
        for table, column in columns()
        if column.endswith("_id") and not column.endswith(others)
    ]


async def ids_in(features, table, column):
    sql = f"SELECT {column} FROM {table} WHERE {column} > 0"
    return set(await features.runtime.database.read(lambda db: db.column(sql)))


async def test_every_table_belongs_to_one_feature(features):
    claimed = [table for part in features.privacy.service.parts for table in part.tables]
    tables = {table for table, _ in columns()}

    assert tables - set(claimed) == set(), "Give each a StoredData, wired before privacy"
    assert sorted(claimed) == sorted(tables)


async def test_every_table_with_a_persons_id_is_in_its_features_export(features):
    exports = {
        table: " ".join(part.exports.values())
        for part in features.privacy.service.parts
        for table in part.tables
    }
    found = person_columns()

    assert len(found) > 5
    for table, column in found:
        assert f"FROM {table}" in exports[table], table
        assert column in exports[table], (table, column)


async def test_erasing_everyone_leaves_no_persons_id_but_in_a_ban(stored):
    features, clock = stored
    found = person_columns()
    before = [await ids_in(features, *column) for column in found]
    assert all(before), FILL_THE_FIXTURE

    for user_id in set().union(*before):
        await features.privacy.service.erase(user_id)
    clock.now += 2 * DAY  # The marks of open dailies stay until those close.
    await features.privacy.service.sweep(lambda server_id: True)

    left = [column for column in found if await ids_in(features, *column)]
    assert left == [("bans", "user_id")]


async def test_deleting_every_server_leaves_no_servers_id(stored):
    features, clock = stored
    found = [column for column in columns() if column[1] in SERVER_COLUMNS]
    assert all([await ids_in(features, *column) for column in found]), FILL_THE_FIXTURE

    for _ in range(2):
        await features.privacy.service.sweep(lambda server_id: False)
        await run_due_jobs(features)
        clock.now += 30 * DAY

    assert [column for column in found if await ids_in(features, *column)] == []
    assert features.servers.settings.prefixes == {}
    assert features.words.vocabularies.is_built_in(2)


async def test_a_game_that_outlives_a_server_forgets_that_it_was_opened_there(stored):
    features, clock = stored
    read, write = features.runtime.database.read, features.runtime.database.write
    others = (
        "mode <> 'daily' AND puzzle_id NOT IN (SELECT puzzle_id FROM puzzles WHERE drawn_for = 2)"
    )
    clock.now += 30 * DAY  # Server 2 removed the bot before the fixture's last day.
    opening = f"UPDATE games SET opened_in = 2, opened_at = :now WHERE {others} RETURNING game_id"
    opened = await write(lambda db: db.column(opening, now=clock.now), 1)

    await features.privacy.service.sweep(lambda server_id: server_id == 1)
    await run_due_jobs(features)

    kept = await read(lambda db: db.column(f"SELECT opened_in FROM games WHERE {others}"))
    assert opened
    assert set(kept) == {0}


async def test_a_server_that_adds_the_bot_back_before_its_deletion_begins_is_kept(stored):
    features, clock = stored
    clock.now += 30 * DAY  # Server 2 removed the bot before the fixture's last day.
    await features.privacy.service.sweep(lambda server_id: server_id == 1)
    assert await ids_in(features, "jobs", "server_id") == {1, 2}

    await features.privacy.service.sweep(lambda server_id: True)
    await run_due_jobs(features)

    assert await ids_in(features, "word_lists", "server_id") == {2}
