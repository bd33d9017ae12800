"""Players of the web board, who send what the page does, with no browser."""

import asyncio
import itertools
import random
import socket
import time
from dataclasses import dataclass, field

import aiohttp
import orjson

from benchmarks.support.report import agree
from bot.features.webboard.service.tokens import Tokens
from tests.hosting.launcher import sql
from tests.hosting.payloads import GUILD_ID, TOKEN

_SIGN_IN = """
    WITH RECURSIVE people (id) AS (SELECT ? UNION ALL SELECT id + 1 FROM people WHERE id < ?)
    INSERT INTO web_sessions
        (session_key, user_id, name, server_id, channel_id, has_daily, expires_at)
    SELECT printf('%032d', id), id, 'player' || id, ? + id % ?, 0, TRUE, ? FROM people"""
_NOTE_MEMBERS = """
    INSERT OR REPLACE INTO web_members (user_id, server_id, channel_id, name, checked_at)
    SELECT user_id, server_id, channel_id, name, ? FROM web_sessions"""
_TOKENS = Tokens("session")
_TOKENS.use_secret(TOKEN)


def web_settings():
    """The settings that turn the web board on, at a free port."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    return {"WORDLADDER_WEB_PORT": str(port), "WORDLADDER_PUBLIC_URL": f"http://127.0.0.1:{port}"}


def sign_in(folder, user_ids, servers=1):
    """Stores sessions as the Activity's sign-in does, so no message board is there to mirror."""
    sql(folder, _SIGN_IN, user_ids[0], user_ids[-1], GUILD_ID, servers, int(time.time()) + 3600)
    sql(folder, _NOTE_MEMBERS, int(time.time()))


def browser_for(settings):
    address = settings["WORDLADDER_PUBLIC_URL"]
    connector = aiohttp.TCPConnector(limit=0)
    return aiohttp.ClientSession(address, connector=connector, headers={"Origin": address})


async def back_off(failures, retry_after=0):
    await asyncio.sleep(retry_after + min(0.4 * 2**failures, 5) * random.uniform(0.5, 1))


@dataclass
class Attempts:
    """The seconds that each request took, by whether it was answered or refused."""

    answered: list = field(default_factory=list)
    refused: list = field(default_factory=list)


class WebPlayer:
    def __init__(self, http, user_id, attempts=None):
        self.http, self.token = http, _TOKENS.of(f"{user_id:032d}")
        self.frames = 0
        self.attempts = attempts or Attempts()

    async def open(self):
        """Opens the daily, and its socket."""
        self.view = (await self._call("visit", {}))["game"]
        for failures in itertools.count():
            self.socket = await self.http.ws_connect("/api/live")
            await self.socket.send_json({"token": self.token, "game": self.view["id"]})
            if "version" in (news := await self.socket.receive_json()):
                break
            agree("the socket's refusal", news["error"]["code"], "crowded")
            await self.socket.close()
            await back_off(failures)
        self._listening = asyncio.create_task(self._listen())
        return self

    async def move(self, word):
        expected = [*self.view["ladder"], word]
        body = {"version": self.view["version"], "word": word}
        self.view = await self._call(f"games/{self.view['id']}/move", body)
        agree("the ladder", self.view["ladder"], expected)

    async def see_the_map(self):
        agree("the map", "layers" in await self._call(f"games/{self.view['id']}/map"), True)

    async def close(self):
        await self.socket.close()
        await self._listening

    async def _listen(self):
        async for _frame in self.socket:
            self.frames += 1

    async def _call(self, path, body=None):
        """With a body it is a POST. It is repeated for as long as the bot is crowded."""
        method, data = ("GET", None) if body is None else ("POST", orjson.dumps(body))
        headers = {"Authorization": f"Bearer {self.token}"}
        for failures in itertools.count():
            began = time.monotonic()
            async with self.http.request(method, f"/api/{path}", data=data, headers=headers) as got:
                answer = orjson.loads(await got.read())
            if "Retry-After" not in got.headers:
                break
            self.attempts.refused.append(time.monotonic() - began)
            await back_off(failures, int(got.headers["Retry-After"]))
        self.attempts.answered.append(time.monotonic() - began)
        agree(answer, got.status, 200)
        return answer
