"""The web server's own limits, in this process."""

import asyncio
import itertools
import socket
from contextlib import ExitStack, asynccontextmanager

import pytest
from aiohttp import web

from bot.config import Settings
from bot.features.webboard.web import document
from bot.runtime.limiter import RequestLimiter
from bot.web import admission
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


def test_uvloop_accepts_many_connections_in_a_turn(site):
    uvloop = pytest.importorskip("uvloop")

    async def turns_to_answer(count):
        served, turns = [], 0

        async def note(request, response):
            served.append(request)

        site.app.on_response_prepare.append(note)
        async with site.serving():
            with ExitStack() as opened:
                for _ in range(count):
                    address = "127.0.0.1", site.settings.web_port
                    opened.enter_context(socket.create_connection(address)).sendall(REQUEST)
                while len(served) < count:
                    await asyncio.sleep(0)
                    turns += 1
        return turns

    assert uvloop.run(turns_to_answer(100)) < 100


class Crowd:
    """Its requests are each of a new user, and keep their places until `may_end` is set."""

    def __init__(self, site, http):
        self.site, self.http, self.now = site, http, 0
        self.entered, self.may_end = asyncio.Queue(), asyncio.Event()
        self.held, self.user_ids = [], itertools.count()
        site.admission = admission.Admission(lambda: self.now)
        site.app.add_routes([web.get("/crowd/{kind}", self._answer)])

    async def _answer(self, request):
        kind = request.match_info["kind"]
        self.site.admit(next(self.user_ids), kind, is_arrival=kind == "arrival")
        if kind == "held":
            self.entered.put_nowait(kind)
            await self.may_end.wait()
        return web.Response()

    async def ask(self, kind):
        async with self.http.get(
            f"http://127.0.0.1:{self.site.settings.web_port}/crowd/{kind}"
        ) as got:
            return got.status, got.headers.get("Retry-After")

    async def hold(self, count):
        for _ in range(count):
            self.held.append(asyncio.create_task(self.ask("held")))
            await self.entered.get()

    async def release(self):
        self.may_end.set()
        return set(await asyncio.gather(*self.held))


ANSWERED, REFUSED = (200, None), (503, "1")


async def test_a_crowded_site_refuses_arrivals_first_and_answers_all_that_it_let_in(site, http):
    crowd = Crowd(site, http)
    async with site.serving():
        await crowd.hold(admission.MOST_FOR_AN_ARRIVAL)
        assert [await crowd.ask("arrival"), await crowd.ask("move")] == [REFUSED, ANSWERED]
        await crowd.hold(admission.MOST_IN_FLIGHT - admission.MOST_FOR_AN_ARRIVAL)
        assert await crowd.ask("move") == REFUSED

        assert await crowd.release() == {ANSWERED}
        assert await crowd.ask("arrival") == ANSWERED


async def test_requests_that_hang_keep_nobody_out(site, http):
    crowd = Crowd(site, http)
    async with site.serving():
        await crowd.hold(admission.MOST_IN_FLIGHT)
        crowd.now += admission.SECONDS_IN_A_PLACE
        assert await crowd.ask("arrival") == ANSWERED
        assert await crowd.release() == {ANSWERED}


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
