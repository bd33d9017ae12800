"""What is particular to PostgreSQL. Each Database here stands for a process."""

import asyncio
import sqlite3
import threading
from contextlib import closing

import psycopg
import pytest

from bot.db.database import RECONNECTED
from bot.db.errors import DataError, DataFault, StorageError
from bot.db.opening import open_database
from bot.db.postgres import connecting, leases, listener, migrate
from bot.db.postgres.database import WRITERS
from bot.db.schema import bundled_migrations, current_format, tables_of
from bot.hosting.doctor.data import examine_data
from bot.hosting.doctor.findings import Verdict
from bot.shards import Shards
from tests.databases import Postgres, sql
from tests.db.leases import until_the_holder_knows_of_its_standby
from tests.db.pooler import pooled
from tests.db.relay import Relay
from tests.db.writes import ADD_OUTAGE, add, held_write, outages
from tests.hosting.launcher import until

NEXT = current_format() + 1


@pytest.fixture
async def connect(postgres_url):
    opened = []

    async def connect(url=postgres_url):
        opened.append(await open_database(url))
        return opened[-1]

    yield connect
    await asyncio.gather(*(database.close() for database in opened))


@pytest.fixture
async def relay(postgres):
    async with Relay(postgres) as relay:
        yield relay


def add_for(database, owner, n):
    return database.write(lambda db: db.run(ADD_OUTAGE, n=n), owner)


async def test_the_tables_columns_and_indexes_are_sqlites(connect, postgres_url):
    await connect()
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript("\n".join(bundled_migrations()))
        columns = model.execute(
            """SELECT t.name, c.name, c.cid + 1, c."notnull" OR c.pk, c.type = 'BOOLEAN'
               FROM sqlite_master AS t, pragma_table_info(t.name) AS c
               WHERE t.type = 'table' AND t.name <> 'sqlite_sequence'"""
        ).fetchall()
        named = "SELECT name FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL"
        indexes = model.execute(named).fetchall()

    theirs = sql(
        postgres_url,
        # A dropped column leaves a gap in PostgreSQL's own numbers.
        """SELECT table_name, column_name,
               RANK() OVER (PARTITION BY table_name ORDER BY ordinal_position), is_nullable = 'NO',
               data_type = 'boolean'
           FROM information_schema.columns JOIN pg_tables ON tablename = table_name
           WHERE table_schema = 'public' AND table_name NOT LIKE 'wordladder%'""",
    )
    their_indexes = sql(
        postgres_url,
        "SELECT indexname FROM pg_indexes WHERE schemaname = 'public' AND indexname !~ 'key$'",
    )
    generated = (
        "SELECT table_name, column_name FROM information_schema.columns WHERE is_identity = 'YES'"
    )
    assert set(theirs) == set(columns)
    assert set(their_indexes) == set(indexes)
    assert dict(sql(postgres_url, generated)) == {
        table.name: table.generated_key
        for table in tables_of(current_format())
        if table.generated_key
    }
    assert max(migrate.postgres_migrations()) == current_format()


async def test_processes_that_start_together_migrate_once(connect, postgres_url, caplog):
    caplog.set_level("INFO")
    await asyncio.gather(*(connect() for _ in range(4)))

    assert sql(postgres_url, "SELECT * FROM wordladder_format") == [(current_format(),)]
    assert caplog.text.count("to format") == 1


async def test_a_migration_that_fails_is_undone(connect, postgres_url, monkeypatch):
    await connect()
    scripts = migrate.postgres_migrations() | {NEXT: "CREATE TABLE half (); NOT SQL"}
    monkeypatch.setattr(migrate, "postgres_migrations", lambda: scripts)

    with pytest.raises(DataError):
        await connect()

    left = "SELECT version, to_regclass('half') FROM wordladder_format"
    assert sql(postgres_url, left) == [(current_format(), None)]


async def test_an_upgrade_waits_for_the_old_releases_writes_and_then_ends_them(
    connect, monkeypatch
):
    old = await connect()
    scripts = migrate.postgres_migrations() | {NEXT: "CREATE TABLE more ()"}
    monkeypatch.setattr(migrate, "postgres_migrations", lambda: scripts)

    async def serve():
        async with old.leasing(Shards()) as lease:
            await lease.wait_until_lost()

    serving = asyncio.create_task(serve())
    writing, go_on = await held_write(old, 1)
    upgrading = asyncio.create_task(connect())
    assert not (await asyncio.wait([upgrading], timeout=0.3))[0]
    go_on.set()
    await asyncio.gather(writing, upgrading)

    with pytest.raises(StorageError, match="newer release"):
        await add(old, 2)
    for refused in (serving, connect()):
        with pytest.raises(DataError) as refusal:
            await refused
        assert refusal.value.fault is DataFault.NEWER_FORMAT
    assert await outages(old) == [1]


async def test_a_servers_writes_wait_for_each_other_and_hold_up_no_other_server(connect):
    first, second = await connect(), await connect()
    holding, go_on = await held_write(first, 1, owner=7)
    queued = [
        asyncio.create_task(add_for(each, 7, n))
        for n, each in enumerate([first, second] * 2 * WRITERS, start=100)
    ]

    await asyncio.gather(add_for(first, 8, 2), add_for(second, 9, 3))
    assert await outages(second) == [2, 3]
    go_on.set()
    await asyncio.gather(holding, *queued)
    assert len(await outages(second)) == 3 + 4 * WRITERS


async def test_writes_that_deadlock_both_commit(connect):
    database, both_begun = await connect(), threading.Barrier(2)
    tries = []

    def take_the_other(own, other):
        def work(db):
            tries.append(own)
            if tries.count(own) == 1:
                both_begun.wait(10)
            db.lock([other])
            db.run(ADD_OUTAGE, n=own)

        return database.write(work, own)

    await asyncio.gather(take_the_other(1, 2), take_the_other(2, 1))

    assert (await outages(database), len(tries)) == ([1, 2], 3)


async def test_commits_are_flushed_whatever_the_servers_default(connect, postgres_url):
    name = postgres_url.place.partition("/")[2]
    sql(postgres_url, f"ALTER DATABASE {name} SET synchronous_commit = off")
    assert await (await connect()).write(lambda db: db.value("SHOW synchronous_commit"), 1) == "on"


async def test_sums_of_parameters_do_not_overflow(connect):
    database = await connect()
    assert await database.read(lambda db: db.value("SELECT :a + :a", a=2**31 - 1)) == 2**32 - 2


@pytest.mark.parametrize("is_frequent", [False, True])
async def test_each_process_hears_of_a_commit_once(connect, is_frequent):
    databases, heard = [await connect(), await connect()], [[], []]
    for database, its in zip(databases, heard, strict=True):
        database.listen("some news", its.append)

    def notify(db, subject):
        db.notify("some news", subject, is_frequent=is_frequent)
        db.run(ADD_OUTAGE, n=1 // subject + subject)

    for writer, subject in [(0, 5), (0, 0), (1, 6), (0, 7)]:
        await asyncio.gather(
            databases[writer].write(lambda db, n=subject: notify(db, n), 1), return_exceptions=True
        )
    await until(lambda: all({6, 7} <= {*its} for its in heard))

    assert [sorted(its) for its in heard] == [[5, 6, 7]] * 2


@pytest.mark.parametrize("trouble", ["cut", "go_silent"])
async def test_a_lost_server_fails_the_work_in_flight_and_is_found_again(
    connect, postgres_url, relay, monkeypatch, trouble
):
    monkeypatch.setattr(listener, "LONGEST_SILENCE", 1.5)
    database, reconnections = await connect(relay.to(postgres_url)), []
    database.listen(RECONNECTED, reconnections.append)
    await add(database, 1)

    getattr(relay, trouble)()
    for work in (add(database, 2), outages(database), add(database, 3)):
        with pytest.raises(StorageError):
            await asyncio.wait_for(work, 20)
    assert await database.problem()

    relay.mend()
    await until(lambda: reconnections)
    await add(database, 4)
    assert (await outages(database), await database.problem()) == ([1, 4], None)


async def test_a_note_is_changed_by_one_process_at_a_time(connect):
    databases = [await connect(), await connect()]
    await asyncio.gather(
        *(each.change_note("n", lambda text: text + "x") for each in databases * 10)
    )
    assert await databases[0].note("n") == "x" * 20


async def test_a_database_that_is_not_utf8_is_refused(postgres):
    with pytest.raises(DataError) as refusal:
        await open_database(postgres.new_database("ENCODING LATIN1 TEMPLATE template0"))
    assert (refusal.value.fault, refusal.value.detail) == (DataFault.NOT_UTF8, "LATIN1")


@pytest.mark.parametrize(
    ("other", "must_wait"),
    [
        (Shards(4, (1, 2)), True),
        (Shards(4, (2, 3)), False),
        (Shards(8, (7,)), True),
        (Shards(), True),
    ],
)
async def test_no_two_leases_share_a_server(connect, postgres_url, other, must_wait):
    first, second, is_taken = await connect(), await connect(), asyncio.Event()

    async def take():
        async with second.leasing(other):
            is_taken.set()
            await asyncio.Event().wait()

    async with first.leasing(Shards(4, (0, 1))):
        taking = asyncio.create_task(take())
        await until(lambda: len(sql(postgres_url, "SELECT * FROM wordladder_leases")) == 2)
        assert await first.read(leases.processes) in (
            [(Shards(4, (0, 1)), True), (other, not must_wait)],
            [(other, not must_wait), (Shards(4, (0, 1)), True)],
        )
    await asyncio.wait_for(is_taken.wait(), 20)
    taking.cancel()
    await asyncio.wait([taking])
    assert sql(postgres_url, "SELECT * FROM wordladder_leases") == []


async def test_a_process_does_not_wait_for_a_lease_that_it_failed_to_give_up(
    connect, postgres_url, relay
):
    database = await connect(relay.to(postgres_url))
    async with database.leasing(Shards()):
        relay.cut()
        await until(lambda: not relay.links)
    kept = "UPDATE wordladder_leases SET expires_at = now() + INTERVAL '1 h' RETURNING 1"
    assert sql(postgres_url, kept) == [(1,)]
    relay.mend()

    async with asyncio.timeout(30), database.leasing(Shards()) as lease:
        assert await lease.confirm()


async def test_a_standby_does_not_take_a_break_in_its_own_connection_for_a_restart(
    connect, postgres_url, relay, monkeypatch
):
    monkeypatch.setattr(leases, "SECONDS_FOR_A_RESTART", 3600)
    monkeypatch.setattr(leases, "SECONDS_OF_GRACE", 0)
    standby, is_back = await connect(relay.to(postgres_url)), asyncio.Event()
    standby.listen(RECONNECTED, lambda _: is_back.set())
    sql(postgres_url, "INSERT INTO wordladder_leases VALUES ('dead', 1, '{0}', TRUE, now())")
    relay.cut()
    relay.mend()
    await asyncio.wait_for(is_back.wait(), 30)

    async with asyncio.timeout(30), standby.leasing(Shards()) as lease:
        assert await lease.confirm()


async def test_connections_that_were_dropped_while_idle_fail_nobody(connect, postgres_url):
    database = await connect()
    await asyncio.gather(*(add_for(database, n, n) for n in range(1, 20)))
    sql(
        postgres_url,
        """SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
           WHERE datname = current_database() AND query = 'COMMIT'""",
    )
    await add(database, 20)
    assert await outages(database) == [*range(1, 21)]


async def test_a_holder_that_misses_the_servers_return_leaves_before_its_standby_comes(
    postgres_is_installed, monkeypatch
):
    for name, seconds in [("FOR_A_RESTART", 3), ("OF_SAFETY", 2), ("OF_GRACE", 0)]:
        monkeypatch.setattr(leases, f"SECONDS_{name}", seconds)

    async def serve(database):
        async with database.leasing(Shards()):
            return lease.is_held

    with await asyncio.to_thread(Postgres) as postgres:
        async with Relay(postgres) as relay:
            holder = await open_database(relay.to(postgres.url()))
            standby = await open_database(postgres.url())
            async with holder.leasing(Shards()) as lease:
                taking = asyncio.create_task(serve(standby))
                await until_the_holder_knows_of_its_standby(postgres.url())
                await asyncio.to_thread(postgres.stop)
                relay.cut()
                await asyncio.to_thread(postgres.start)
                sql(postgres.url(), "UPDATE wordladder_leases SET expires_at = now()")
                was_still_held = await asyncio.wait_for(taking, 30)
            await asyncio.gather(holder.close(), standby.close())

    assert not was_still_held


@pytest.mark.parametrize(
    ("failure", "stays"),
    [
        ("Connection reset by peer", True),
        ("could not send startup packet: Broken pipe", True),
        ("FATAL:  terminating connection due to administrator command", True),
        ("connection timeout expired", False),
    ],
)
async def test_a_holder_stays_through_a_restart_however_the_stopping_server_turns_it_away(
    connect, postgres_url, monkeypatch, failure, stays
):
    def fail(url):
        raise psycopg.OperationalError(f"connection failed: {failure}")

    monkeypatch.setattr(leases, "SECONDS_OF_SAFETY", 2)
    monkeypatch.setattr(leases, "SECONDS_BETWEEN_TRIES", 0.05)
    holder = await connect()
    standby = "'standby', 1, '{0}', FALSE, now() + INTERVAL '1 h'"
    sql(postgres_url, f"INSERT INTO wordladder_leases VALUES ({standby})")

    async with holder.leasing(Shards()) as lease:
        await until_the_holder_knows_of_its_standby(postgres_url)
        monkeypatch.setattr(listener, "connect", fail)
        sql(  # This says the same goodbye as a shutdown.
            postgres_url,
            """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
               WHERE datname = current_database() AND pid <> pg_backend_pid()""",
        )
        await asyncio.sleep(2.3)
        assert await lease.confirm() == stays


@pytest.mark.parametrize(
    "settings",
    [
        ["pool_mode = transaction"],
        ["pool_mode = transaction", "server_round_robin = 1"],
        ["pool_mode = statement"],
    ],
)
async def test_a_pooler_that_shares_sessions_is_refused_at_the_start_and_by_doctor(
    connect, postgres, postgres_url, monkeypatch, settings
):
    monkeypatch.setattr(connecting, "SECONDS_FOR_A_NOTICE", 0.2)
    with pooled(postgres, postgres_url, *settings) as url:
        finding = next(examine_data(url))
        assert (finding.verdict, "session mode" in finding.text) == (Verdict.FAILED, True)
        with pytest.raises(DataError) as refusal:
            await connect(url)

    assert (refusal.value.fault, refusal.value.is_temporary) == (DataFault.POOLED, False)
    assert sql(postgres_url, "SELECT to_regclass('wordladder_format')") == [(None,)]


async def test_a_pooler_in_session_mode_works(connect, postgres, postgres_url):
    with pooled(postgres, postgres_url, "pool_mode = session") as url:
        database = await connect(url)
        await asyncio.gather(*(add_for(database, n, n) for n in range(1, 121)))
        assert await outages(database) == [*range(1, 121)]
        assert next(examine_data(url)).verdict is Verdict.OK
