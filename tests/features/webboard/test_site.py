"""The web server's own limits, in this process."""

import asyncio
import socket
from contextlib import asynccontextmanager

import pytest

from bot.config import Settings
from bot.features.webboard.web import document
from bot.runtime.limiter import RequestLimiter
from bot.web.site import Site

REQUEST = b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"


@pytest.fixture
def site():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    site = Site(Settings(_env_file=None, web_host="127.0.0.1", web_port=port), RequestLimiter())
    document.DocumentRoutes(site)
    return site


@asynccontextmanager
async def connections(site, count):
    opened = [
        await asyncio.open_connection("127.0.0.1", site.settings.web_port) for _ in range(count)
    ]
    try:
        async with asyncio.timeout(10):
            yield opened
    finally:
        for _reader, writer in opened:
            writer.close()


async def test_the_page_is_built_once_for_each_language(site, http, monkeypatch):
    built = []
    monkeypatch.setattr(document, "page_texts", lambda: built.append(document.language()))
    async with site.serving():
        for language in ["en", "fr", "en", "fr"]:
            url = f"http://127.0.0.1:{site.settings.web_port}/"
            async with http.get(url, headers={"Accept-Language": language}) as page:
                assert f'lang="{language}"' in await page.text()
                assert page.headers["Content-Encoding"] == "gzip"
    assert built == ["en", "fr"]


@pytest.mark.parametrize("said", [b"", REQUEST[:20], REQUEST])
async def test_a_silent_connection_is_closed(site, monkeypatch, said):
    monkeypatch.setattr("bot.web.site.IDLE_TIMEOUT", 0.2, raising=False)
    async with site.serving(), connections(site, 1) as [(reader, writer)]:
        writer.write(said)
        assert (b"200 OK" in await reader.read()) == (said == REQUEST)


async def test_a_connection_over_the_limit_is_dropped(site, monkeypatch):
    monkeypatch.setattr("bot.web.listening.MOST_CONNECTIONS", 1, raising=False)
    async with site.serving(), connections(site, 2) as [(reader, writer), (extra, _)]:
        assert await extra.read() == b""
        writer.write(REQUEST)
        assert b"200 OK" in await reader.readline()


async def test_other_work_gets_a_turn_during_a_flood(site):
    served, most_in_a_turn = [], 0

    async def note(request, response):
        served.append(request)

    site.app.on_response_prepare.append(note)
    async with site.serving(), connections(site, 100) as opened:
        for _reader, writer in opened:
            writer.write(REQUEST)
        while (before := len(served)) < 100:
            await asyncio.sleep(0)
            most_in_a_turn = max(most_in_a_turn, len(served) - before)
    assert most_in_a_turn <= 10


async def test_a_background_task_that_fails_is_logged_and_started_again(site, monkeypatch, caplog):
    monkeypatch.setattr("bot.web.site.SECONDS_BEFORE_A_RESTART", 0, raising=False)
    failures, has_run = [ValueError("unforeseen")], asyncio.Event()

    async def task():
        if failures:
            raise failures.pop()
        has_run.set()

    site.background.append(task)
    async with site.serving():
        await asyncio.wait_for(has_run.wait(), 5)
    assert "ValueError: unforeseen" in caplog.text
