"""kill -9 at random moments, during moves, races, the relay, sign-ins and jobs.

`make kills` raises the count to 1,000.
"""

import asyncio
import itertools
import os
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from random import Random
from time import time

import aiohttp
import pytest

from bot.chat.connection.logins import NOTE
from bot.db.url import PostgresUrl
from tests import databases
from tests.endurance.regulars import Racers, RelayPlayers, Visitors
from tests.features.webboard.rig import Client
from tests.hosting.launcher import until
from tests.hosting.payloads import CHANNEL_ID, GUILD_ID, PRIZE, STAFF
from tests.hosting.test_kills import ladder_on

pytestmark = pytest.mark.slow

KILLS = int(os.environ.get("WORDLADDER_TEST_KILLS", "5"))
KILLS_A_SERVER = 10
PLAYERS_AT_ONCE, MOST_MOVES_A_LIFE = 10, 60
ADMIN = 4002
# How long past a race's deadline the bot comes back, by turns. After ten minutes a race ends.
SECONDS_AWAY = [0, 60, 0, 660, *[0, 0, 0, 60] * 4]
MOVES = """SELECT user_id, word FROM games JOIN moves USING (game_id)
           WHERE user_id >= ? ORDER BY step"""
OTHER_CONNECTIONS = """SELECT pid FROM pg_stat_activity WHERE datname = current_database()
                       AND backend_type = 'client backend' AND pid <> pg_backend_pid()"""


@pytest.fixture
def database_url(location):
    return location if isinstance(location, PostgresUrl) else None


@pytest.fixture
def sql(database_url, tmp_path):
    with databases.connected(database_url or tmp_path / "data") as sql:
        yield sql


@pytest.fixture
async def http():
    """It keeps no connection, which a kill would leave dead."""
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(force_close=True)) as http:
        yield http


@dataclass
class Player:
    """`sent` and `confirmed` count steps. A Share is one step past the last move."""

    id: int
    guild: int
    ladder: list[str]
    sent: int = 0
    confirmed: int = 0
    link: str | None = None

    @property
    def par(self):
        return len(self.ladder) - 1

    @property
    def is_on_the_web(self):
        return self.id % 2 == 1


class Crowd:
    """Each server gets a daily post, a channel for Shares, and a role for every solver."""

    def __init__(self, server, regulars):
        self.server, self.regulars, self.user_ids = server, regulars, itertools.count(5000)
        self.ladders, self.players, self.unfinished = [], [], []
        self.moves = 0

    async def set_up(self, guild):
        """A kill may cut this short, and then it is all done again."""
        server, admin = self.server, {"by": ADMIN, "guild": guild}
        channel, hour = server.channel_option(guild), (datetime.now(UTC).hour + 12) % 24
        assert "All set" in await server.slash("setup", channel=channel, hour=hour, **admin)
        assert "Saved" in await server.slash("settings results", channel=channel, **admin)
        prize = {"for": "streak", "days": 1, "role": ((8, "roles"), PRIZE)}
        assert "Saved" in await server.slash("settings reward", **prize, **admin)
        self.ladders.append(ladder_on(await server.slash("daily", **admin)))

    async def catch_up(self, servers):
        if len(self.ladders) < servers:
            await self.set_up(len(self.ladders))

    async def keep_playing(self, http):
        while True:
            if not self.unfinished:
                guild = len(self.ladders) - 1
                self.players.append(Player(next(self.user_ids), guild, self.ladders[guild]))
                self.unfinished.append(self.players[-1])
            player = self.unfinished.pop()
            await (self.on_the_web(player, http) if player.is_on_the_web else self.in_chat(player))

    async def in_chat(self, player):
        who = {"by": player.id, "guild": player.guild}
        for step in range(player.confirmed + 1, player.par + 1):
            player.sent, word = step, player.ladder[step]
            board = await self.server.slash("guess", words=word, **who)
            assert ("10 points" if step == player.par else word) in board.replace("**", "")
            player.confirmed, self.moves = step, self.moves + 1
        player.sent += 1
        answers = self.server.press(board, "Share", **who)
        _board, notice = await answers, await answers
        assert "Shared" in notice or "on its way" in notice  # A busy bot posts it later.
        player.confirmed += 1

    async def on_the_web(self, player, http):
        if player.link is None:
            player.link = (await self.server.slash("daily", by=player.id, guild=player.guild)).link
        page = Client(http, player.link)
        for step in range(player.confirmed + 1, player.par + 1):
            player.sent, move = step, {"version": step - 1, "word": player.ladder[step]}
            _status, view = await page.call("games/{game}/move", move)
            assert view["ladder"] == player.ladder[: step + 1]
            player.confirmed, self.moves = step, self.moves + 1

    async def work_until_killed(self, bot, servers, rng, awaited):
        """Returns the players who were at work. First, `awaited` get one more confirmation."""
        self.unfinished = [each for each in self.players if each.confirmed < each.par]
        returning, known = [*self.unfinished], len(self.players)
        enough = self.moves + rng.randrange(1, MOST_MOVES_A_LIFE)
        before = awaited.confirmed
        async with aiohttp.ClientSession() as http:
            work = [self.keep_playing(http) for _ in range(PLAYERS_AT_ONCE)]
            work += [each.keep_acting(http) for each in self.regulars]
            tasks = [*map(asyncio.create_task, [*work, self.catch_up(servers)])]
            players = tasks[: len(work)]
            await until(
                lambda: (
                    (self.moves >= enough and awaited.confirmed > before)
                    or any(each.done() for each in players)
                ),
                seconds=120,
            )
            await asyncio.sleep(rng.uniform(0, 0.02))
            failed = [each for each in players if each.done()]
            await bot.kill()
            for task in tasks:
                task.cancel()
            if failed:
                raise AssertionError(bot.output) from failed[0].exception()
            for task in tasks:
                with suppress(asyncio.CancelledError, aiohttp.ClientError):
                    await task
        return returning + self.players[known:]


def check_games(sql, players):
    """Returns the IDs of those whose stored ladder is complete."""
    first, stored = min(each.id for each in players), defaultdict(list)
    for user_id, word in sql(MOVES, first):
        stored[user_id].append(word)
    for player in players:
        words = stored[player.id]
        assert min(player.confirmed, player.par) <= len(words) <= player.sent, player
        assert words == player.ladder[1 : len(words) + 1], player
    solvers = {each.id for each in players if len(stored[each.id]) == each.par}
    for table, copies in [("results", 1), ("totals", 4)]:
        rows = sql(f"SELECT user_id, points FROM {table} WHERE user_id >= ?", first)
        found, user_ids = Counter(rows), {each.id for each in players}
        assert {row: n for row, n in found.items() if row[0] in user_ids} == {
            (user_id, 10): copies for user_id in solvers
        }
    return solvers


def check_messages(server, crowd, sql):
    """Returns the number of Shares."""
    shared = {user_id for (user_id,) in sql("SELECT user_id FROM games WHERE is_shared")}
    for player in crowd.players:
        assert (
            (player.confirmed > player.par) <= (player.id in shared) <= (player.sent > player.par)
        )
    for guild in range(len(crowd.ladders)):
        titles = Counter(each.splitlines()[0] for each in server.posted(CHANNEL_ID + guild))
        sharers = [each for each in crowd.players if each.guild == guild and each.id in shared]
        titles.subtract(f"**Daily #1** · player{each.id}" for each in sharers)
        [(card, count)] = [(title, count) for title, count in titles.items() if count]
        assert (card.startswith("**Daily #1** · "), "player" in card, count) == (True, False, 1)
        assert len(sql("SELECT * FROM posts WHERE server_id = ?", GUILD_ID + guild)) == 1
    return len(shared)


async def test_kills_lose_nothing_confirmed_and_double_nothing(
    server, connect, database_url, free_port, tmp_path, http, sql
):
    for_dailies = KILLS // KILLS_A_SERVER + 2
    regulars = racers, relay, visitors = (
        Racers(server, sql, for_dailies, Random(2)),
        RelayPlayers(server, sql, for_dailies + 1),
        Visitors(server, sql, for_dailies + 2),
    )
    server.guilds, server.permissions.manage_roles = for_dailies + len(regulars), True
    server.roles[str(ADMIN)] = {STAFF["id"]}
    web = {"WORDLADDER_WEB_PORT": str(free_port)}
    web["WORDLADDER_PUBLIC_URL"] = f"http://127.0.0.1:{free_port}"
    crowd, rng, kills_in_jobs = Crowd(server, regulars), Random(1), 0

    async def start():
        # Other tests wait for a lease to run out, and for the ration of logins.
        server.logins_left = 1000
        (tmp_path / "data" / NOTE).unlink(missing_ok=True)
        if database_url and crowd.ladders:
            sql("DELETE FROM wordladder_leases")
            sql("DELETE FROM wordladder_notes WHERE name = ?", NOTE)
        bot = await connect(SECONDS_FOR_SERVERS_TO_ARRIVE="0.05", **web)
        await bot.wait_for("Connected as")
        return bot

    bot = await start()
    await relay.set_up(ADMIN)
    while not racers.confirmed:
        await racers.act(http)
    for kill in range(KILLS):
        servers = kill // KILLS_A_SERVER + 2
        await crowd.catch_up(servers - 1)
        players = await crowd.work_until_killed(bot, servers, rng, [relay, visitors][kill % 2])
        assert "Traceback" not in bot.output
        kills_in_jobs += bool(sql("SELECT * FROM jobs WHERE leased_by IS NOT NULL"))
        if database_url:  # PostgreSQL may still be committing what the bot sent last.
            await until(lambda: not sql(OTHER_CONNECTIONS))
        racers.stay_away(SECONDS_AWAY[kill % len(SECONDS_AWAY)])
        bot = await start()
        check_games(sql, players)
        for each in regulars:
            await each.check(http)

    await crowd.catch_up(servers)
    await racers.finish(http)
    await visitors.check_the_end(http)
    owed = "SELECT * FROM jobs WHERE due_at <= ? OR leased_by IS NOT NULL"
    await until(lambda: not sql(owed, int(time())), seconds=30 + KILLS)
    solvers, shares = check_games(sql, crowd.players), check_messages(server, crowd, sql)
    podiums = racers.check_the_end()
    assert solvers
    assert "Traceback" not in bot.output
    assert {int(user) for user, held in server.roles.items() if PRIZE["id"] in held} == solvers
    assert database_url or sql("PRAGMA integrity_check") == [("ok",)]
    print(
        f"\n{KILLS:,} kills, {kills_in_jobs:,} with a job running: {crowd.moves:,} moves, "
        f"{len(crowd.ladders):,} posts, {shares:,} Shares and {len(solvers):,} roles\n"
        f"{racers.confirmed:,} moves in races, with {podiums:,} podiums, {racers.fresh_clocks:,} "
        f"fresh clocks and {len(racers.interrupted):,} races ended by an absence\n"
        f"{relay.confirmed:,} turns in the relay, and {visitors.confirmed:,} sign-ins\n"
        f"Stored though unconfirmed: {racers.stored_unconfirmed:,} racers' moves and "
        f"{relay.stored_unconfirmed:,} turns"
    )
