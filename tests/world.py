"""Simulated servers with the real bot in them, on a real database."""

import asyncio
import logging
import re
from collections import deque
from contextlib import asynccontextmanager
from datetime import timedelta
from random import Random
from unittest.mock import patch

import discord
import simcord
from simcord.results import to_discord_message

from bot.chat.client import WordLadderBot, now
from bot.config import Settings
from bot.hosting.wiring import Features
from bot.runtime.limiter import RequestLimiter
from tests import databases
from tests.hosting import payloads


class Env(simcord.Env):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self._timers = []
        self.backend.transcript = deque(maxlen=100)  # It would keep every event of a year.

    def create_guild(self, *arguments, joined_ago=timedelta(days=365), **options):
        """The bot has long been in a server, so it sends no greeting, unless a test says when."""
        backend, add_member = self.backend, self.backend.add_member

        def add_earlier(*arguments, **options):
            member = add_member(*arguments, **options)
            member.joined_at = (self.now() - joined_ago).isoformat()
            return member

        with patch.object(backend, "add_member", add_earlier):
            return super().create_guild(*arguments, **options)

    def _schedule_timer(self, record, *arguments):
        super()._schedule_timer(record, *arguments)
        self._timers.append(record)

    def _drop_cancelled_timers(self):
        """SimCord leaves the real timer behind a cancelled one, and scans them all as it waits."""
        timers, self._timers = self._timers, []
        for timer in timers:
            if timer.handle and not timer.handle.cancelled():
                self._timers.append(timer)
            elif timer.real_handle:
                timer.real_handle.cancel()

    async def _settle_internal(self, timeout=None, idle=None, **options):  # noqa: ASYNC109
        self._drop_cancelled_timers()
        # SimCord looks for the end of an action only every 50 ms, which adds up to minutes.
        # It also gives a start 5 s, whatever `settle_timeout` says, and 50 servers can need more.
        await super()._settle_internal(idle=0.002, **options)


class NoFloodLimit(RequestLimiter):
    """A test types faster than any person. tests/hosting has the floods."""

    def _is_flooding(self, key):
        return False


async def stop(bot):
    await bot.close()
    await bot.features.close()


class Server:
    def __init__(self, world, name="Test", **options):
        self.world, self.env = world, world.env
        self.guild = self.env.create_guild(name, **options)
        self.channel = self.guild.create_text_channel("general")
        self.alice = self.member("alice")
        admins = self.guild.create_role(
            "admins", permissions=discord.Permissions(manage_guild=True)
        )
        self.admin = self.member("admin", roles=[admins])

    @property
    def features(self):
        return self.env.bot.features

    def member(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    def channel_without(self, *permissions):
        """A channel in which the bot alone lacks these permissions."""
        denied, allowed = (
            discord.PermissionOverwrite(**dict.fromkeys(permissions, on)) for on in (False, True)
        )
        overwrites = {self.guild.default_role: denied, self.alice: allowed, self.admin: allowed}
        return self.guild.create_text_channel("limited", overwrites=overwrites)

    def role(self, name, position=2, **permissions):
        """The bot's own role is above position 5."""
        backend = self.env.backend
        for role_id in backend.get_member(self.guild.id, backend.bot_user.id).role_ids:
            backend.edit_role(self.guild.id, role_id, {"position": 6})
        role = self.guild.create_role(name, permissions=discord.Permissions(**permissions))
        backend.edit_role(self.guild.id, role.id, {"position": position, "mentionable": True})
        return role

    def forum(self):
        """On Discord a post and its first message have one ID, and in SimCord they do not."""
        forum, backend = self.guild.create_forum_channel("forum"), self.env.backend
        commit = backend.commit_message

        def commit_with_the_posts_id(message, **options):
            thread = backend.get_channel(message.channel_id)
            if thread.parent_id == forum.id and not backend.messages.get(thread.id):
                message.id = thread.id
            return commit(message, **options)

        backend.commit_message = commit_with_the_posts_id
        return forum

    def senior_admin(self, position=9):
        role = self.role("seniors", position, manage_guild=True, manage_roles=True)
        return self.member("senior", roles=[role])

    def has(self, member, role):
        return role.id in self.env.backend.get_member(self.guild.id, member.id).role_ids

    async def let_bot(self, **permissions):
        backend, allowed = self.env.backend, discord.Permissions.all()
        allowed.update(**{"administrator": False, **permissions})
        [role_id] = backend.get_member(self.guild.id, backend.bot_user.id).role_ids
        for each in (role_id, self.guild.default_role.id):
            had = backend.get_guild(self.guild.id).roles[each].permissions
            kept = allowed.value if each == role_id else allowed.value & had
            backend.edit_role(self.guild.id, each, {"permissions": kept})
        await self.env.settle()

    async def grant(self, command, member):
        """What an admin does under Integrations."""
        commands = await self.env.bot.tree.fetch_commands()
        self.guild.set_command_permissions(
            discord.utils.get(commands, name=command), {member: True}
        )

    async def say(self, text, channel=None, by=None):
        """Types a message, and returns the bot's last answer to it, or None."""
        answers = await self.answers_to(text, channel, by)
        return answers[-1] if answers else None

    async def answers_to(self, text, channel=None, by=None):
        """SimCord's `history` would copy every message of the channel."""
        channel, backend = channel or self.channel, self.env.backend
        before = {*backend.messages.get(channel.id, ())}
        await (by or self.alice).send(channel, text)
        new = sorted(backend.messages[channel.id].keys() - before)
        messages = [to_discord_message(self.env, backend.get_message(channel.id, n)) for n in new]
        return [each for each in messages if each.author.bot]

    async def slash(self, command, /, by=None, **options):
        return (await (by or self.alice).slash(self.channel, command, **options)).response

    async def click(self, message, label, by=None):
        return (await (by or self.alice).click(message, label=label)).response

    async def guess_in_box(self, board, text, by=None):
        player = by or self.alice
        box = await player.click(board, label="Guess")
        return (await player.submit_modal(box, {"words": text})).response

    async def solve(self, by=None):
        """Plays today's puzzle at par."""
        await self.slash("daily", by=by)
        return await self.slash("guess", by=by, words=" ".join(self.answer()))

    async def give_up(self, board, by=None):
        return await self.click(await self.click(board, "Give up", by), "Yes, give up", by)

    async def erase(self, by=None):
        question = await self.click(await self.slash("privacy", by=by), "Erase my data", by)
        return await self.click(question, "Yes, erase", by)

    async def set_up(self, **options):
        await self.slash("setup", by=self.admin, channel=self.channel, **options)

    async def rig(self, ladder):
        """Makes today's puzzle a known one. Nobody may have played it yet."""
        with self.env.time_context():
            await self.features.posts.cards.todays(self.guild.id)
        start, *_, end = words = ladder.split()
        self.world.sql(
            """UPDATE puzzles SET start_word = ?, end_word = ?, par = ?, ladder = ?
               WHERE puzzle_id = (SELECT MAX(puzzle_id) FROM puzzles)""",
            *(start, end, len(words) - 1, ladder),
        )

    def answer(self):
        """The official ladder of the latest puzzle."""
        [(ladder,)] = self.world.sql(
            """SELECT ladder FROM days JOIN puzzles USING (puzzle_id)
               WHERE server_id = ? ORDER BY number DESC LIMIT 1""",
            self.guild.id,
        )
        return ladder.split()

    def public(self, channel=None):
        """What the bot has said that everyone can see."""
        history = (channel or self.channel).history()
        return [m for m in history if m.author.bot and not m.flags.ephemeral]

    def cards(self, channel=None):
        return [m for m in self.public(channel) if "Nobody else sees your ladder" in text_of(m)]


class World(Server):
    """The first server, and everything that is not one server's. It starts on Thursday
    2026-01-01 at 00:00 UTC.
    """

    def __init__(self, env, new_bot, location, caplog):
        self.env = env
        self.location = location
        self._new_bot = new_bot
        self._caplog = caplog
        super().__init__(self)

    @classmethod
    @asynccontextmanager
    async def open(cls, location, caplog, prefix="!", start=None, **bot_options):
        rng = Random(1)

        async def sleep(seconds):
            await env.external_wait(asyncio.sleep(seconds), reason="scheduler")

        async def new_bot():
            settings = Settings.model_construct(prefix=prefix)
            features = await Features.open(location, now, rng)
            bot = WordLadderBot(
                settings,
                features.runtime,
                features.cogs,
                NoFloodLimit(),
                sleep=sleep,
                **bot_options,
            )
            bot.features = features
            return bot

        # SimCord would count a user's typo as an error, so the fixture watches the log instead.
        env = Env(await new_bot(), shard_count=1, check_errors=False, settle_timeout=60)
        if start:
            env.backend.clock.advance((start - env.now()).total_seconds())
        await env.start()
        try:
            yield cls(env, new_bot, location, caplog)
        finally:
            await stop(env.bot)
            await env.shutdown()

    async def wait(self, **duration):
        """Time passes with the bot running. Only the last of its minutely ticks is run."""
        await self.env.settle()
        # SimCord does not wait for an urgent job that a test began by calling a service itself.
        jobs = self.features.runtime.jobs
        with self.env.time_context():
            for _ in range(200):
                if not (jobs._wakeups or jobs._running):
                    break
                await asyncio.sleep(0.005)
        self.env.backend.clock.advance(timedelta(**duration).total_seconds())
        self.sql("UPDATE heartbeat SET beat_at = ?", int(self.env.now().timestamp()) - 1)
        await self.env.settle()

    async def restart(self, **downtime):
        await self.env.settle()
        await stop(self.env.bot)
        self.env.backend.clock.advance(timedelta(**downtime).total_seconds())
        await self.env.restart_bot(await self._new_bot())

    def speaks(self, language):
        """Sets the language of everyone's Discord, which in SimCord is always English."""
        parsers, locale = self.env.bot._connection.parsers, {"es": "es-419", "pt": "pt-BR"}
        parse = self.env.bot._connection.parse_interaction_create
        parsers["INTERACTION_CREATE"] = lambda data: parse(
            {**data, "locale": locale.get(language, language)}
        )

    def die_after(self, method, path_ending):
        """The task that next makes such a request ends once Discord has done it, as in a kill."""
        http, request = self.env.bot.http, self.env.bot.http.request

        async def request_and_die(route, **options):
            answer = await request(route, **options)
            if route.method == method and route.path.endswith(path_ending):
                http.request = request
                raise asyncio.CancelledError
            return answer

        http.request = request_and_die
        http._global_over = asyncio.Event()  # discord.py makes it in a login, which SimCord skips.

    def sql(self, statement, *parameters):
        return databases.sql(self.location, statement, *parameters)

    def requests(self, method, path_ending):
        sent = self.env.http_requests
        return [r for r in sent if r.method == method and r.path.endswith(path_ending)]

    def claim_errors(self):
        """The errors logged so far, which then no longer fail the test."""
        errors = [r for r in self._caplog.records if r.levelno >= logging.ERROR]
        self._caplog.clear()
        return errors


def plain(message):
    """A message's text as it reads on the screen."""
    return re.sub(r"\[(.+?)\]\(<.+?>\)", r"\1", text_of(message)).replace("**", "")


def components_of(message):
    """Every component of a message, however deeply it is nested."""
    top = getattr(message, "message", message).components
    return [*payloads.walk([each.to_dict() for each in top])]


def text_of(message):
    """A message's Markdown, whether it is plain or laid out."""
    top = getattr(message, "message", message).components
    payload = {"content": message.content, "components": [each.to_dict() for each in top]}
    return payloads.text_in(payload)


def buttons(message):
    """The labels of the buttons that can be pressed."""
    labelled = [each for each in components_of(message) if "label" in each]
    return [each["label"] for each in labelled if not each.get("disabled")]


def climbed(board):
    return plain(board).splitlines()[2].removesuffix(" → …").split(" → ")


def ends(message):
    return re.search(r"(\w+) → (\w+) · par", plain(message).lower()).groups()


def ladder_of(index, start, end, steps):
    """A ladder of exactly this many steps."""
    return next(ladder for ladder in index.solve(start, end).longer() if len(ladder) > steps)
