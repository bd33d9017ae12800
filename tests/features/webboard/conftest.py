import os
from pathlib import Path

import aiohttp
import pytest

from bot.features.webboard.web.files import is_sdk_bundled
from tests.features.webboard.rig import CHROMIUM, PHONE, Client, Host, Player, chromium, open_link
from tests.hosting.conftest import database_url, launch, server  # noqa: F401
from tests.hosting.payloads import ALICE

AXE = Path(__file__).parents[3] / "node_modules" / "axe-core" / "axe.min.js"


def need(is_present, what):
    """CI sets the variable, so that it can never pass by skipping."""
    if not is_present:
        stop = pytest.fail if os.environ.get("WORDLADDER_TEST_BROWSER") else pytest.skip
        stop(f"This needs {what}")


@pytest.fixture
async def idle_host(server, tmp_path):  # noqa: F811
    """Not started yet. A test fails if the bot logged an error, or any token."""
    host = Host(server, tmp_path)
    yield host
    if host.process:
        await host.process.kill()
        keys = "SELECT session_key FROM web_sessions UNION SELECT browser_key FROM web_browsers"
        tokens = [key for (key,) in host.sql(keys)]
        assert [bad for bad in ["Traceback", "ERROR", *tokens] if bad in host.process.output] == []


@pytest.fixture
async def host(idle_host):
    """Today's puzzle is COLD → WARM."""
    await idle_host.start()
    await idle_host.rig()
    return idle_host


@pytest.fixture
async def activity_host(idle_host):
    need(is_sdk_bundled(), "`make sdk`")
    idle_host.turn_activity_on()
    await idle_host.start()
    await idle_host.rig()
    await idle_host.ready()
    return idle_host


@pytest.fixture
async def http():
    async with aiohttp.ClientSession() as http:
        yield http


@pytest.fixture
def client(idle_host, http):
    async def client(by=ALICE, link=None, **options):
        return Client(http, link or await idle_host.link(by, **options))

    return client


@pytest.fixture
def axe():
    need(AXE.exists(), "`npm install`")
    return AXE.read_text()


@pytest.fixture
async def new_context():
    """A test fails on a script's error, a breach of the CSP, or a request to another host."""
    need(CHROMIUM, "Chromium")
    faults = []

    def on_request(request):
        if not request.url.startswith(
            ("http://127.0.0.1:", "blob:http://127.0.0.1:", "http://localhost:3333/")
        ):
            faults.append(request.url)

    def on_console(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    async def new_context(**options):
        usual = {"reduced_motion": "reduce", "service_workers": "block"}
        context = await browser.new_context(**usual | options)
        context.on("weberror", lambda failure: faults.append(failure.error))
        context.on("request", on_request)
        context.on("console", on_console)
        return context

    async with chromium() as browser:
        yield new_context
    assert faults == []


@pytest.fixture
def open_board(idle_host, new_context):
    async def open_board(link, context=None, device=PHONE, is_new=False):
        if not is_new:
            idle_host.sql("INSERT OR IGNORE INTO web_visitors SELECT user_id FROM web_sessions")
        page = await (context or await new_context(**device)).new_page()
        await open_link(page, link)
        return Player(page, by_touch="has_touch" in device)

    return open_board
