"""Players of the web board, who send what the page does, with no browser."""

import asyncio
import socket
import time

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


class WebPlayer:
    def __init__(self, http, user_id):
        self.http, self.token = http, _TOKENS.of(f"{user_id:032d}")
        self.frames = 0

    async def open(self):
        """Opens the daily, and its socket."""
        self.view = (await self._post("visit", {}))["game"]
        self.socket = await self.http.ws_connect("/api/live")
        await self.socket.send_json({"token": self.token, "game": self.view["id"]})
        agree("the first news", "version" in await self.socket.receive_json(), True)
        self._listening = asyncio.create_task(self._listen())
        return self

    async def move(self, word):
        expected = [*self.view["ladder"], word]
        body = {"version": self.view["version"], "word": word}
        self.view = await self._post(f"games/{self.view['id']}/move", body)
        agree("the ladder", self.view["ladder"], expected)

    async def close(self):
        await self.socket.close()
        await self._listening

    async def _listen(self):
        async for _frame in self.socket:
            self.frames += 1

    async def _post(self, path, body):
        headers = {"Authorization": f"Bearer {self.token}"}
        async with self.http.post(f"/api/{path}", data=orjson.dumps(body), headers=headers) as sent:
            answer = orjson.loads(await sent.read())
        agree(answer, sent.status, 200)
        return answer
