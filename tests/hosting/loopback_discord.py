"""Just enough of Discord's REST API and gateway to run the real process against.

It enforces what SimCord lets through: size limits, permissions, the three-second deadline, nonces,
the day's logins and the shape of each body. A request that breaks one is refused as Discord would,
and noted in `violations`.
"""

import asyncio
import itertools
import json
import math
import re
from collections import defaultdict, deque
from dataclasses import dataclass, field
from datetime import UTC, datetime
from time import monotonic
from typing import NamedTuple

import discord
from aiohttp import web
from yarl import URL

from tests.hosting import openapi, payloads
from tests.hosting.loopback_activities import Activities
from tests.hosting.loopback_limits import ChannelLimits
from tests.hosting.payloads import ALICE, APPLICATION_ID, BOT, CHANNEL_ID, GUILD_ID, MEMBER, TOKEN

HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 1, 2, 6, 9, 10, 11
COMMAND, BUTTON, AUTOCOMPLETE, MODAL = 2, 3, 4, 5
THINKING, DEFERRED_UPDATE, LAUNCH_ACTIVITY = 5, 6, 12
ENTRY_POINT = 4
VERIFIED_BOT_FLAG, EMBEDDED_FLAG, MESSAGE_CONTENT_FLAG = 1 << 16, 1 << 17, 1 << 19
LIMITED_INTENT_FLAGS = 1 << 13 | 1 << 15 | MESSAGE_CONTENT_FLAG
DEADLINE, TIMEOUT = 3, 30
SECONDS_FOR_AN_ANSWER = 120  # The bot may keep a costly question waiting for 90 s.
DM = -1  # In place of a server's index.
FAR = 1 << 22  # The index of a server on the second shard.
LAUNCHED = "The Activity was launched."


class Refused(Exception):
    def __init__(self, status, code=0, **extra):
        self.status, self.body = status, {"message": f"Refused {status}", "code": code, **extra}


class Request(NamedTuple):
    at: float
    line: str
    status: int


@dataclass(eq=False)
class Exchange:
    """Something that a user did, and the bot's answers. Await it for the next of them."""

    sent_at: float = field(default_factory=monotonic)
    first_answer_at: float | None = None
    is_thinking: bool = False
    is_original_private: bool = False
    is_forced_private: bool = False
    answers: asyncio.Queue = field(default_factory=asyncio.Queue)

    def __await__(self):
        return self._next_answer().__await__()

    async def _next_answer(self):
        # Python 3.11's wait_for loses a cancellation that comes together with the answer.
        async with asyncio.timeout(SECONDS_FOR_AN_ANSWER):
            return await self.answers.get()


class Message(str):
    """The text of a message from the bot, with the whole `payload` beside it."""

    def __new__(cls, payload):
        self = super().__new__(cls, payloads.text_in(payload))
        self.payload = payload
        return self

    def button(self, label):
        return next(each["custom_id"] for each in self._buttons if each["label"] == label)

    @property
    def labels(self):
        return [each["label"] for each in self._buttons]

    @property
    def _buttons(self):
        return [each for each in payloads.walk(self.payload["components"]) if "label" in each]

    @property
    def link(self):
        """The address of its link button, if it has one."""
        return next((each["url"] for each in self._buttons if "url" in each), None)


def _asks_for_privacy(body):
    return bool((body.get("flags") or 0) & payloads.EPHEMERAL)


class LoopbackDiscord:
    def __init__(self, guilds=1, checks_bodies=False):
        self.guilds = guilds
        self.checks_bodies = checks_bodies
        self.shards = 1  # Every server is on the first, but for those in `far_guilds`.
        self.far_guilds = []
        self.logins = []  # The time and the shard of each.
        self.sockets = defaultdict(dict)  # Each shard's open sockets, with their transports.
        self.logins_left, self.logins_reset_in = 1000, 24 * 3600
        self.application = {}  # What the host has set in the portal.
        self.activities = Activities()
        self.is_in_thread = False
        self.locale = "en-US"  # That of every user's Discord.
        self.permissions = discord.Permissions(payloads.EVERYTHING.value)
        self.member_permissions = None  # If they differ from the bot's.
        self.channel_type = discord.ChannelType.text  # As an interaction gives it.
        self.refuses_files = None  # A status and a code, whatever the permissions say.
        self.allows_message_content = True
        self.intents_need_review = False  # If so, an edit of the flags changes nothing.
        self.nonce_seconds = 120
        self.requests_a_second = None  # Discord's is 50, for all but interactions.
        self.limits_channels = False  # Whether each takes only 5 sends and 5 edits in 5 seconds.
        self.edits = []  # The time of each edit in a channel, and the message that it left.
        self.messages = defaultdict(dict)  # By channel, then by ID.
        self.deleted_channels, self.former_members = set(), set()
        self.nicks, self.roles = {}, defaultdict(set)  # By the user's ID, as a string.
        self.requests, self.violations = [], []
        self.syncs, self.identifies, self.resumes = [], [], []
        self._hooks, self._nonces, self._exchanges, self._files = [], {}, {}, {}
        self._events, self._recent = deque(maxlen=1000), deque()
        self._sessions, self._numbers = asyncio.Queue(), itertools.count(1)
        self._shard_count, self._channel_limits = 1, ChannelLimits()

    async def __aenter__(self):
        app = web.Application(client_max_size=2 * payloads.FILE_LIMIT)
        app.router.add_get("/gateway{tail:/?}", self._gateway)
        app.router.add_get("/files/{name}", self._download)
        app.router.add_route("*", "/api/v10/{path:.*}", self._rest)
        self._runner = web.AppRunner(app, shutdown_timeout=0.1, access_log=None)
        await self._runner.setup()
        self.port = 0
        await self.listen()
        self._host = f"127.0.0.1:{self.port}"
        self.api_url = f"http://{self._host}/api/v10"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    # What users do.

    def say(self, text, by=ALICE, channel_id=CHANNEL_ID, guild_id=GUILD_ID):
        message = self._message(payloads.user(by), channel_id, {"content": text})
        self.messages[channel_id][message["id"]] = message
        self._exchanges[message["id"]] = exchange = Exchange()
        self._dispatch("MESSAGE_CREATE", {**message, "guild_id": str(guild_id), "member": MEMBER})
        return exchange

    def chat(self, text):
        """A message that expects no answer."""
        message = self._message(payloads.user(ALICE), CHANNEL_ID, {"content": text})
        self._dispatch("MESSAGE_CREATE", {**message, "guild_id": str(GUILD_ID), "member": MEMBER})

    def slash(self, command, /, by=ALICE, guild=0, kind=COMMAND, focused=None, **values):
        """With `guild=None`, as a user-installed app in a server that the bot has not joined.
        With `in_thread=True`, in the first server's private thread.
        """
        place = {"channel": payloads.private_thread()} if values.pop("in_thread", False) else {}
        name, *subcommand = command.split()
        options = payloads.options(values, resolved := {})
        options = [{**option, "focused": option["name"] == focused} for option in options]
        if subcommand:
            options = [{"name": subcommand[0], "type": 1, "options": options}]
        data = {"id": "1", "name": name, "type": 1, "options": options, "resolved": resolved}
        return self._interact(kind, data, by, guild, **place)

    def use_entry_point(self, by=ALICE):
        return self._interact(COMMAND, {"id": "9", "name": "launch", "type": ENTRY_POINT}, by, 0)

    def press(self, message, label, by=ALICE, guild=0):
        return self.use(message.button(label), message, by, guild)

    def use(self, custom_id, on, by=ALICE, guild=0):
        data = {"custom_id": custom_id, "component_type": 2}
        return self._interact(BUTTON, data, by, guild, message=on.payload)

    def choose(self, custom_id, value, on, by=ALICE, guild=0):
        data = {"custom_id": custom_id, "component_type": 3, "values": [value]}
        return self._interact(BUTTON, data, by, guild, message=on.payload)

    def submit(self, modal, text, on, by=ALICE, guild=0):
        box = {"type": 18, "id": 1, "component": {"type": 4, "custom_id": "words", "value": text}}
        data = {"custom_id": modal.payload["custom_id"], "components": [box]}
        return self._interact(MODAL, data, by, guild, message=on.payload)

    def open_install_link(self, link):
        """Adds the bot to one more server, with the permissions that the link asks for."""
        query = URL(link).query
        assert query["client_id"] == str(APPLICATION_ID)
        assert "bot" in query["scope"].split()
        self.permissions = discord.Permissions(int(query["permissions"]))
        guild = payloads.guild(self.guilds, self.permissions)
        del guild["unavailable"]  # Its absence is what marks a join.
        guild["joined_at"] = guild["members"][0]["joined_at"] = datetime.now(UTC).isoformat()
        self.guilds += 1
        self._dispatch("GUILD_CREATE", guild)

    def add_bot_to_thread(self):
        """Only now does Discord tell the bot that the private thread exists."""
        self.is_in_thread = True
        self._dispatch("THREAD_CREATE", payloads.private_thread())

    def remove_bot_from_thread(self):
        self.is_in_thread = False
        thread = {"id": str(payloads.THREAD_ID), "guild_id": str(GUILD_ID), "member_count": 1}
        self._dispatch("THREAD_MEMBERS_UPDATE", {**thread, "removed_member_ids": [BOT["id"]]})

    def channel_option(self, index=0):
        channel = payloads.channel(CHANNEL_ID + index)
        return (7, "channels"), {**channel, "permissions": str(self.permissions.value)}

    def file_option(self, name, data):
        self._files[name], url = data, f"http://{self._host}/files/{name}"
        file = {"id": "7", "filename": name, "size": len(data), "url": url, "proxy_url": url}
        return (11, "attachments"), file

    def posted(self, channel_id=CHANNEL_ID):
        return [Message(m) for m in self.messages[channel_id].values() if m["author"] is BOT]

    # What goes wrong.

    def fail(self, pattern, status, times=1, retry_after=0.3, is_global=False, **body):
        """The next requests that match, as in "POST channels/.*", get this status."""
        extra = {"retry_after": retry_after, "global": is_global} if status == 429 else {}

        async def refuse(_):
            raise Refused(status, **extra, **body)

        self._hooks += [(pattern, refuse)] * times

    def fail_together(self, patterns, status):
        """Holds a request for each pattern until all have come, and then refuses them at once."""
        everyone = asyncio.Barrier(len(patterns))

        async def refuse(_):
            await everyone.wait()
            raise Refused(status)

        self._hooks += [(pattern, refuse) for pattern in patterns]

    def stall(self, pattern, seconds=TIMEOUT, after_it_is_done=False):
        """Holds the next request that matches. Await the result to know that it has come."""
        reached = asyncio.get_running_loop().create_future()

        async def hold(serve):
            answer = serve() if after_it_is_done else None
            reached.set_result(None)
            await asyncio.sleep(seconds)
            return answer if after_it_is_done else serve()

        self._hooks.append((pattern, hold))
        return asyncio.wait_for(reached, TIMEOUT)

    async def listen(self):
        self._site = web.TCPSite(self._runner, "127.0.0.1", self.port)
        await self._site.start()
        self.port = self._runner.addresses[0][1]

    async def stop_listening(self):
        await self._site.stop()

    def drop_gateway(self):
        """As a failing network would, with no goodbye."""
        _socket, transport = self.sockets[0].popitem()
        transport.abort()

    async def close_gateway(self, code):
        await [*self.sockets[0]][-1].close(code=code)

    async def invalidate_session(self):
        await [*self.sockets[0]][-1].send_json({"op": INVALID_SESSION, "d": False})

    async def session(self):
        """Waits until the bot has identified, or resumed, and been told of its servers."""
        await asyncio.wait_for(self._sessions.get(), TIMEOUT)

    def seen(self, pattern):
        return [request for request in self.requests if re.fullmatch(pattern, request.line)]

    # REST.

    async def _download(self, request):
        if request.match_info["name"].startswith("hangs"):
            await asyncio.sleep(3600)
        return web.Response(body=self._files[request.match_info["name"]])

    async def _rest(self, request):
        if answer := await self.activities.oauth(request):
            self.requests.append(Request(monotonic(), f"OAUTH {request.path}", answer.status))
            return answer
        if request.content_type == "multipart/form-data":
            form = await request.post()
            body = json.loads(form["payload_json"])
            files = [len(part.file.read()) for name, part in form.items() if name != "payload_json"]
        else:
            body, files = (await request.json() if request.can_read_body else {}), []
        line, at = f"{request.method} {request.match_info['path']}", monotonic()
        hook = next((hook for hook in self._hooks if re.fullmatch(hook[0], line)), None)
        if hook:
            self._hooks.remove(hook)
        limits, wait = self._channel_limits.take(line) if self.limits_channels else ({}, None)

        def serve():
            if wait:
                raise Refused(429, retry_after=wait, **{"global": False})
            return self._route(request, line, body, files)

        try:
            status, answer = 200, await hook[1](serve) if hook else serve()
        except Refused as refusal:
            status, answer = refusal.status, refusal.body
        self.requests.append(Request(at, line, status))
        # discord.py wants this content type exactly, and takes a 429 with no Via for a ban.
        headers = {"Content-Type": "application/json", "Via": "1.1 loopback", **limits}
        if status == 429:
            headers["Retry-After"] = str(math.ceil(answer["retry_after"]))
        return web.Response(body=json.dumps(answer).encode(), status=status, headers=headers)

    def _route(self, request, line, body, files):
        path = request.match_info["path"].split("/")
        if path[0] not in ("interactions", "webhooks"):
            if request.headers.get("Authorization") != f"Bot {TOKEN}":
                raise Refused(401)
            self._limit_rate()
        if isinstance(body, dict) and (over := payloads.excess(body.get("data") or body, files)):
            self._violation(f"{line}: {over} is over the limit", 400, 50035)
        if self.checks_bodies and (fault := openapi.fault_in(*line.split(), body)):
            self._violation(f"{line}: {fault}", 400, 50035)
        if files and not self.permissions.attach_files:
            self._violation(f"{line} needs attach_files", 403, 50013)
        if files and self.refuses_files:
            raise Refused(*self.refuses_files)
        match request.method, path:
            case "GET", ["users", "@me"]:  # The gateway's READY has no public flags.
                return {**BOT, "public_flags": VERIFIED_BOT_FLAG * self.activities.is_verified}
            case "GET", ["oauth2", "applications", "@me"] | ["applications", "@me"]:
                return self._application()
            case "PATCH", ["applications", "@me"]:
                return self._edit_application(body)
            case "GET", ["gateway", "bot"]:
                limit = {"total": 1000, "remaining": self.logins_left, "max_concurrency": 1}
                limit["reset_after"] = int(self.logins_reset_in * 1000)
                url = f"ws://{self._host}/gateway"
                return {"url": url, "shards": self.shards, "session_start_limit": limit}
            case "GET", ["applications", _, "commands"]:
                return self.activities.commands()
            case "GET", ["applications", _, "activity-instances", instance_id]:
                if instance_id in self.activities.instances:
                    return self.activities.instances[instance_id]
            case "GET", ["guilds", _, "members", number] if int(number) not in self.former_members:
                return {
                    **MEMBER,
                    "user": payloads.user(int(number)),
                    "nick": self.nicks.get(number),
                    "roles": [*self.roles[number]],
                }
            case "PUT" | "DELETE", ["guilds", _, "members", number, "roles", role_id]:
                self._require("manage_roles")
                held = self.roles[number]
                return held.add(role_id) if request.method == "PUT" else held.discard(role_id)
            case "POST", ["users", "@me", "channels"]:
                user_id = int(body["recipient_id"])
                return {"id": str(user_id), "type": 1, "recipients": [payloads.user(user_id)]}
            case "GET", ["guilds", number] if int(number) - GUILD_ID in self._indexes():
                guild = payloads.guild(int(number) - GUILD_ID, self.permissions)
                return {key: guild[key] for key in ("id", "name", "roles")}
            case "GET", ["channels", number] if int(number) not in self.deleted_channels:
                guild_id = str(GUILD_ID + int(number) - CHANNEL_ID)
                return {**payloads.channel(number), "guild_id": guild_id}
            case "PUT", ["applications", _, "commands"]:
                if self.activities.are_on and ENTRY_POINT not in [each["type"] for each in body]:
                    self._violation("a sync that drops the Entry Point command", 400, 50240)
                self.syncs.append(body)
                return []
            case _, ["channels", number, *rest]:
                if int(number) in self.deleted_channels:
                    raise Refused(404, 10003)
                if int(number) == payloads.THREAD_ID and not self.is_in_thread:
                    self._violation("a request in a private thread that it is not in", 403, 50001)
                return self._in_channel(request, int(number), rest, body)
            case "POST", ["interactions", number, _, "callback"]:
                return self._callback(number, body)
            case "POST", ["webhooks", _, token]:
                return self._follow_up(self._exchanges[token.removeprefix("token-")], body)
            case "PATCH", ["webhooks", _, token, "messages", "@original"]:
                exchange = self._exchanges[token.removeprefix("token-")]
                exchange.is_thinking = False
                return self._answer(exchange, body, exchange.is_original_private)
        raise Refused(404)

    def _application(self):
        blank = dict.fromkeys(["name", "description", "verify_key"], "")
        facts = {"bot_public": True, "bot_require_code_grant": False, "icon": None}
        facts |= {"integration_types_config": {"0": {}}, **self.application}
        flags = facts.get("flags", 0) | MESSAGE_CONTENT_FLAG * self.allows_message_content
        flags |= EMBEDDED_FLAG * self.activities.are_on
        return {"id": APPLICATION_ID, "owner": BOT, **blank, **facts, "flags": flags}

    def _edit_application(self, body):
        """Each field that is sent replaces the old one. Of the flags, only limited intents do."""
        if body.get("install_params") and not self._application()["bot_public"]:
            self._violation("an install link for a private application", 400, 50035)
        if "icon" in body:
            if not body["icon"].startswith("data:image/png;base64,iVBOR"):
                self._violation("an icon that is no picture", 400, 50035)
            body["icon"] = "a-hash"
        installs = body.get("integration_types_config", {}).values()
        for params in [body.get("install_params"), *(i["oauth2_install_params"] for i in installs)]:
            if params:
                params["permissions"] = str(params["permissions"])
        if "flags" in body:
            editable = 0 if self.intents_need_review else LIMITED_INTENT_FLAGS
            flags = self._application()["flags"] & ~editable | body["flags"] & editable
            self.allows_message_content = bool(flags & MESSAGE_CONTENT_FLAG)
            body["flags"] = flags & ~MESSAGE_CONTENT_FLAG
        self.application |= body
        return self._application()

    def _in_channel(self, request, channel_id, path, body):
        messages = self.messages[channel_id]
        match request.method, path:
            case "POST", ["typing"]:
                return {}
            case "POST", ["messages"]:
                return self._post(channel_id, body)
            case "GET", ["messages"]:
                self._require("read_message_history")
                later = [m for m in messages.values() if int(m["id"]) > int(request.query["after"])]
                return later[: int(request.query["limit"])][::-1]
            case _, ["messages", number, *_] if number not in messages:
                raise Refused(404, 10008)
            case "PUT", ["messages", _, "reactions", _, "@me"]:
                self._require("add_reactions")
                return self._require("read_message_history")
            case "PATCH", ["messages", number]:
                messages[number] |= {
                    "content": body["content"] or "",
                    "components": body["components"],
                }
                self.edits.append((monotonic(), Message({**messages[number]})))
                return messages[number]
            case "DELETE", ["messages", number]:
                self._require("manage_messages")
                return messages.pop(number)
        raise Refused(404)

    def _post(self, channel_id, body):
        self._require("send_messages")
        if reference := body.get("message_reference"):
            self._require("read_message_history")
        message, at = self._nonces.get(body.get("nonce"), (None, 0))
        if message and body.get("enforce_nonce") and monotonic() - at < self.nonce_seconds:
            return message
        message = self._message(BOT, channel_id, body)
        self.messages[channel_id][message["id"]] = message
        self._nonces[body.get("nonce")] = message, monotonic()
        if reference:
            message["message_reference"] = reference
            self._exchanges[str(reference["message_id"])].answers.put_nowait(Message(message))
        return message

    def _callback(self, number, body):
        exchange = self._exchanges[number]
        if exchange.first_answer_at:
            self._violation("a second first answer", 400, 40060)
        if monotonic() - exchange.sent_at > DEADLINE:
            self._violation("an answer after the deadline", 404, 10062)
        if body["type"] == LAUNCH_ACTIVITY:
            if not self.activities.may_launch:
                raise Refused(400, 50234)
            exchange.answers.put_nowait(LAUNCHED)
        exchange.first_answer_at = monotonic()
        exchange.is_thinking = body["type"] == THINKING
        exchange.is_original_private = _asks_for_privacy(body.get("data") or {})
        outcome = {"id": number, "type": COMMAND}
        if body["type"] not in (THINKING, DEFERRED_UPDATE, LAUNCH_ACTIVITY):
            message = self._answer(exchange, body["data"], exchange.is_original_private)
            outcome["response_message_id"] = message["id"]
        return {"interaction": outcome}

    def _follow_up(self, exchange, body):
        if exchange.is_thinking:
            self._violation("a follow-up in answer to a deferral", 400, 0)
        return self._answer(exchange, body, _asks_for_privacy(body))

    def _answer(self, exchange, body, is_private):
        if exchange.first_answer_at is None:
            self._violation("a follow-up before the first answer", 404, 10015)
        message = self._message(BOT, CHANNEL_ID, body)
        extras = {key: body[key] for key in ("custom_id", "choices") if key in body}
        extras["is_private"] = is_private or exchange.is_forced_private
        extras["pictures"] = body.get("attachments", [])
        exchange.answers.put_nowait(
            Message({**message, "flags": message["flags"] | payloads.EPHEMERAL, **extras})
        )
        return message

    def _limit_rate(self):
        while self._recent and self._recent[0] < monotonic() - 1:
            self._recent.popleft()
        if self.requests_a_second and len(self._recent) >= self.requests_a_second:
            raise Refused(429, retry_after=self._recent[0] + 1 - monotonic(), **{"global": True})
        self._recent.append(monotonic())

    def _require(self, permission):
        if not getattr(self.permissions, permission):
            self._violation(f"a request that needs {permission}", 403, 50013)

    def _violation(self, what, status, code):
        self.violations.append(what)
        raise Refused(status, code)

    # The gateway.

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        try:
            await self._converse(socket, request)
        finally:
            for sockets in self.sockets.values():
                sockets.pop(socket, None)
        return socket

    async def _converse(self, socket, request):
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            payload = frame.json()
            if payload["op"] == HEARTBEAT:
                await socket.send_json({"op": HEARTBEAT_ACK})
            elif payload["op"] == IDENTIFY:
                self.identifies.append(discord.Intents._from_value(payload["d"]["intents"]))
                self.logins_left -= 1
                if self.logins_left < 0:
                    self.violations.append("so many logins that the token is reset")
                    await socket.close(code=4004)
                elif self.identifies[-1].message_content and not self.allows_message_content:
                    await socket.close(code=4014)
                else:
                    shard, self._shard_count = payload["d"].get("shard", (0, 1))
                    self.logins.append((monotonic(), shard))
                    await self._begin(socket, request, [*self._greeting(shard)], shard)
            elif payload["op"] == RESUME:
                self.resumes.append(seen := payload["d"]["seq"])
                missed = [event for event in self._events if event["s"] > seen]
                await self._begin(socket, request, [*missed, self._event("RESUMED", {})])

    async def _begin(self, socket, request, events, shard=0):
        for event in events:
            await socket.send_json(event)
        self.sockets[shard][socket] = request.transport
        self._sessions.put_nowait(None)

    def _greeting(self, shard):
        indexes = [n for n in self._indexes() if self._shard_of(GUILD_ID + n) == shard]
        ready = {
            "user": BOT,
            "guilds": [{"id": str(GUILD_ID + n), "unavailable": True} for n in indexes],
            "session_id": "session",
            "resume_gateway_url": f"ws://{self._host}/gateway",
            "shard": [shard, self._shard_count],
            "application": {"id": APPLICATION_ID, "flags": 0},
        }
        yield self._event("READY", ready)
        for index in indexes:
            yield self._event("GUILD_CREATE", payloads.guild(index, self.permissions))

    def _indexes(self):
        return [*range(self.guilds), *self.far_guilds]

    def _shard_of(self, guild_id):
        return (int(guild_id) >> 22) % self._shard_count

    def _interact(self, kind, data, by, guild, **extra):
        number, permissions = self._snowflake(), str(self.permissions.value)
        guild_id = str(payloads.FOREIGN_GUILD_ID if guild is None else GUILD_ID + guild)
        interaction = {
            **{"id": number, "token": f"token-{number}", "type": kind, "data": data},
            **{"application_id": APPLICATION_ID, "version": 1, "guild_id": guild_id},
            "channel": {**payloads.channel(CHANNEL_ID + (guild or 0)), "guild_id": guild_id},
            "member": {
                **MEMBER,
                "user": payloads.user(by),
                "nick": self.nicks.get(str(by)),
                "roles": [*self.roles[str(by)]],
                "permissions": str((self.member_permissions or self.permissions).value),
            },
            "app_permissions": permissions,
            "locale": self.locale,
            "attachment_size_limit": payloads.FILE_LIMIT,
            "authorizing_integration_owners": {"1": by} if guild is None else {"0": guild_id},
            **extra,
        }
        if "channel" not in extra and self.channel_type is not discord.ChannelType.text:
            # A thread's fields and a voice channel's, of which discord.py reads those it needs.
            more = {**payloads.private_thread(), "bitrate": 64000, "user_limit": 0}
            interaction["channel"] = (
                interaction["channel"] | more | {"type": self.channel_type.value}
            )
        if guild == DM:
            del interaction["guild_id"], interaction["member"]
            interaction |= {"user": payloads.user(by), "context": 1}
            interaction["channel"] = {"id": str(by), "type": 1, "recipients": [payloads.user(by)]}
        self._exchanges[number] = exchange = Exchange()
        exchange.is_forced_private = guild is None and not self.permissions.use_external_apps
        self._dispatch("INTERACTION_CREATE", interaction)
        return exchange

    def _dispatch(self, name, data):
        self._events.append(event := self._event(name, data))
        for socket in self.sockets[self._shard_of(data.get("guild_id", 0))]:
            sending = asyncio.ensure_future(socket.send_json(event))
            sending.add_done_callback(lambda task: task.cancelled() or task.exception())

    def _event(self, name, data):
        return {"op": 0, "t": name, "s": next(self._numbers), "d": data}

    def _snowflake(self):
        return str(discord.utils.time_snowflake(datetime.now(UTC)) + next(self._numbers))

    def _message(self, author, channel_id, body):
        return {
            **{"id": self._snowflake(), "channel_id": str(channel_id), "author": author, "type": 0},
            "content": body.get("content") or "",
            "flags": (body.get("flags") or 0) & payloads.COMPONENTS_V2,
            "components": body.get("components") or [],
        }
