import asyncio
import gc
import io
import logging
import math
import os
import sys
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest
from hypothesis import settings

from bot import WordIndex
from bot.chat import poster
from bot.cli.app import main
from bot.db.opening import open_database
from bot.features.reminders import service as reminders
from bot.hosting.wiring import Features
from bot.locales.catalogues import LANGUAGES, catalogue
from tests.databases import Postgres, postgres_programs
from tests.hosting import openapi
from tests.story import write_sample_database
from tests.world import World

RELEASED = {path.stem: path for path in Path(__file__).parent.glob("releases/format-*.db")}

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of public word lists, which are not ours to commit."""
    folder = os.environ.get("WORDLADDER_TEST_DATA")
    if not folder:
        pytest.skip("WORDLADDER_TEST_DATA is not set")
    return Path(folder)


@pytest.fixture(scope="session")
def english():
    return WordIndex.english()


def pytest_generate_tests(metafunc):
    """A test that stores anything runs on both databases, unless it is marked with one."""
    if "engine" in metafunc.fixturenames:
        marker = metafunc.definition.get_closest_marker("database")
        metafunc.parametrize("engine", marker.args if marker else ["sqlite", "postgres"])


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Every test on PostgreSQL is a slow one, so that `make test` starts no server."""
    for item in items:
        parameters = getattr(getattr(item, "callspec", None), "params", {})
        if "postgres_is_installed" in item.fixturenames or parameters.get("engine") == "postgres":
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """What has been imported stays, so the garbage collector need not search it again."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def postgres_is_installed():
    if postgres_programs() is None:
        reason = "PostgreSQL is not installed, so this ran on SQLite alone, or not at all"
        is_required = os.environ.get("WORDLADDER_TEST_POSTGRES") == "required"
        (pytest.fail if is_required else pytest.skip)(reason)


@pytest.fixture(scope="session")
def postgres(postgres_is_installed):
    with Postgres() as server:
        yield server


@pytest.fixture
def postgres_url(postgres):
    yield (url := postgres.new_database())
    postgres.drop(url)


@pytest.fixture
def location(engine, tmp_path, request):
    """Where the test's data goes: its folder, or an empty database on PostgreSQL."""
    return request.getfixturevalue("postgres_url") if engine == "postgres" else tmp_path


@pytest.fixture
async def database(location):
    database = await open_database(location)
    yield database
    await database.close()


@pytest.fixture
async def features(location):
    """The real features on a real database, with no bot, at one fixed moment."""
    features = await Features.open(location, lambda: 1_800_000_000, Random(1))
    yield features
    await features.close()


@pytest.fixture(scope="session")
def current_fixture(tmp_path_factory):
    """A database file of the current format, with rows in every table. Change only a copy."""
    path = tmp_path_factory.mktemp("fixture") / "current.db"
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(write_sample_database(path))
    return path


@pytest.fixture(params=[*sorted(RELEASED), "current"])
def fixture(request):
    """The database file of each released format, and then that of the current one."""
    return RELEASED.get(request.param) or request.getfixturevalue("current_fixture")


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def wordladder(monkeypatch, capsys, tmp_path):
    """Runs the command's entry point in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["wordladder", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as stop:
            main()
        return Result(stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture
async def open_world(location, caplog, monkeypatch):
    """Starts the real bot in SimCord. A test fails if the bot logged an error it did not claim,
    or sent a body that Discord's OpenAPI description refuses.
    """
    monkeypatch.setattr(poster, "REQUESTS_A_SECOND", math.inf)  # A pause would move the clock.
    monkeypatch.setattr(reminders, "DMS_A_SECOND", math.inf)
    for code in LANGUAGES:  # Each bot would otherwise read them all, to register its commands.
        catalogue(code)
    worlds = []
    async with AsyncExitStack() as stack:

        async def open_world(**options):
            worlds.append(await stack.enter_async_context(World.open(location, caplog, **options)))
            return worlds[-1]

        yield open_world
    for request in (each for world in worlds for each in world.env.http_requests):
        assert openapi.fault_in(request.method, request.path, request.json) is None
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not errors, "\n".join(map(logging.Formatter().format, errors))


@pytest.fixture
async def world(open_world):
    return await open_world()
