"""Just enough of Discord's REST API and gateway to run the real process against."""

import asyncio
import itertools
import json
from datetime import UTC, datetime

import discord
from aiohttp import web

TOKEN = "loopback.test-token.not-a-secret"
APPLICATION_ID, GUILD_ID, CHANNEL_ID, OTHER_GUILD_ID = "1001", "2001", "3001", "2002"
BOT = {"id": "1001", "username": "Word Ladder", "discriminator": "0", "avatar": None, "bot": True}
PLAYER = {"id": "4001", "username": "alice", "discriminator": "0", "avatar": None}
CHANNEL = {"id": CHANNEL_ID, "type": 0, "name": "general", "position": 0}
MEMBER = {"roles": [], "joined_at": "2026-01-01T00:00:00+00:00", "flags": 0}
PERMISSIONS = str(discord.Permissions.text().value | discord.Permissions(view_channel=True).value)
HEARTBEAT, IDENTIFY, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 1, 2, 9, 10, 11
TIMEOUT = 30


def as_json(body, status=200):
    # discord.py wants this content type exactly, with no charset.
    return web.Response(
        body=json.dumps(body).encode(), status=status, content_type="application/json"
    )


class LoopbackDiscord:
    def __init__(self):
        self.allows_message_content = True
        self.syncs = []
        self.identifies = []
        self._answers = asyncio.Queue()
        self._sessions = asyncio.Queue()
        self._numbers = itertools.count(1)

    async def __aenter__(self):
        app = web.Application()
        app.router.add_get("/gateway{tail:/?}", self._gateway)
        app.router.add_route("*", "/api/v10/{path:.*}", self._rest)
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        host = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.api_url, self._gateway_url = f"http://{host}/api/v10", f"ws://{host}/gateway"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def session(self):
        """Waits until the bot has identified and been told of its server."""
        self._socket = await asyncio.wait_for(self._sessions.get(), TIMEOUT)

    async def invalidate_session(self):
        await self._socket.send_json({"op": INVALID_SESSION, "d": False})

    async def say(self, text, channel_id=CHANNEL_ID):
        """Posts a player's message, and returns the text of the bot's answer."""
        message = {**self._message(PLAYER, text), "guild_id": GUILD_ID, "member": MEMBER}
        message["channel_id"] = channel_id
        await self._dispatch(self._socket, "MESSAGE_CREATE", message)
        return await asyncio.wait_for(self._answers.get(), TIMEOUT)

    async def slash(self, name, *, user_installed=False, **options):
        """With `user_installed`, in a server that the bot has not joined."""
        guild_id = OTHER_GUILD_ID if user_installed else GUILD_ID
        values = [{"name": key, "type": 3, "value": value} for key, value in options.items()]
        interaction = {
            "id": self._snowflake(),
            "application_id": APPLICATION_ID,
            "type": 2,
            "token": "interaction-token",
            "version": 1,
            "guild_id": guild_id,
            "channel": {**CHANNEL, "guild_id": guild_id},
            "member": {**MEMBER, "user": PLAYER, "permissions": PERMISSIONS},
            "app_permissions": PERMISSIONS,
            "attachment_size_limit": 10 * 2**20,
            "authorizing_integration_owners": (
                {"1": PLAYER["id"]} if user_installed else {"0": GUILD_ID}
            ),
            "data": {"id": "1", "name": name, "type": 1, "options": values},
        }
        await self._dispatch(self._socket, "INTERACTION_CREATE", interaction)
        return await asyncio.wait_for(self._answers.get(), TIMEOUT)

    async def _rest(self, request):
        if request.content_type == "multipart/form-data":
            body = json.loads((await request.post())["payload_json"])
        else:
            body = await request.json() if request.can_read_body else None
        path = request.match_info["path"].split("/")
        if path[0] != "interactions" and request.headers.get("Authorization") != f"Bot {TOKEN}":
            return as_json({"message": "401: Unauthorized", "code": 0}, 401)
        match request.method, path:
            case "GET", ["users", "@me"]:
                return as_json(BOT)
            case "GET", ["oauth2", "applications", "@me"]:
                blank = dict.fromkeys(["name", "description", "verify_key"], "")
                flags = {"bot_public": True, "bot_require_code_grant": False, "icon": None}
                return as_json({"id": APPLICATION_ID, "owner": PLAYER, **blank, **flags})
            case "GET", ["gateway", "bot"]:
                return as_json({"url": self._gateway_url, "shards": 1, "session_start_limit": {}})
            case "PUT", ["applications", _, "commands"]:
                self.syncs.append(body)
                return as_json([])
            case "POST", ["channels", _, "messages"]:
                self._answers.put_nowait(body["content"])
                return as_json(self._message(BOT, body["content"]))
            case "POST", ["interactions", number, _, "callback"]:
                self._answers.put_nowait(body["data"]["content"])
                return as_json({"interaction": {"id": number, "type": 2}})
        return as_json({"message": "404: Not Found", "code": 0}, 404)

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            payload = frame.json()
            if payload["op"] == HEARTBEAT:
                await socket.send_json({"op": HEARTBEAT_ACK})
            elif payload["op"] == IDENTIFY:
                await self._identify(socket, discord.Intents._from_value(payload["d"]["intents"]))
        return socket

    async def _identify(self, socket, intents):
        self.identifies.append(intents)
        if intents.message_content and not self.allows_message_content:
            await socket.close(code=4014)
            return
        ready = {
            "user": BOT,
            "guilds": [{"id": GUILD_ID, "unavailable": True}],
            "session_id": "session",
            "resume_gateway_url": self._gateway_url,
            "shard": [0, 1],
            "application": {"id": APPLICATION_ID, "flags": 0},
        }
        guild = {
            "id": GUILD_ID,
            "name": "Loopback",
            "unavailable": False,
            "member_count": 2,
            "roles": [{"id": GUILD_ID, "name": "@everyone", "permissions": PERMISSIONS}],
            "channels": [CHANNEL],
            "members": [{**MEMBER, "user": BOT}],
        }
        await self._dispatch(socket, "READY", ready)
        await self._dispatch(socket, "GUILD_CREATE", guild)
        self._sessions.put_nowait(socket)

    async def _dispatch(self, socket, event, data):
        await socket.send_json({"op": 0, "t": event, "s": next(self._numbers), "d": data})

    def _snowflake(self):
        return str(discord.utils.time_snowflake(datetime.now(UTC)) + next(self._numbers))

    def _message(self, author, text):
        return {
            "id": self._snowflake(),
            "channel_id": CHANNEL_ID,
            "author": author,
            "content": text,
            "type": 0,
        }
