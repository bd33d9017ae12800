"""Servers in many zones and languages, hour by hour, against a ledger that shares no code with
the bot. `make year` raises this to a year of 50 servers.

The real bot posts, edits and gives roles in SimCord. To save time, players and admins use the
services that its commands call.
"""

import asyncio
import gc
import os
from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import cycle
from random import Random

import pytest

from bot.db.sqlite import files
from bot.features.play.service.games import GameAction
from bot.features.posts.rules import POST_CHANNEL, POSTING
from bot.features.relay.rules.relay import RELAY_CHANNEL
from bot.features.rewards.rules import Achievement, Goal
from bot.features.scores.rules.leaderboards import Period
from bot.features.servers.rules.members import Admin, Player
from bot.features.servers.rules.settings import LANGUAGE, PUZZLE_HOUR, TIMEZONE
from bot.features.words.rules.settings import LENGTH
from bot.hosting.process import OBJECTS_BETWEEN_COLLECTIONS
from bot.sources.languages import CODES, built_in
from tests import databases
from tests.endurance.ledger import HOUR, Ledger, Result
from tests.endurance.pastimes import Races, Relay, SignIn
from tests.hosting import payloads
from tests.world import Server

pytestmark = pytest.mark.slow

SERVERS, DAYS = map(int, os.environ.get("WORDLADDER_TEST_YEAR", "3 12").split())
IS_A_WHOLE_YEAR = DAYS >= 365
START = datetime(2026, 3, 27, 5, 10, tzinfo=UTC)  # Europe's clocks change two days later.
ZONES = [
    *("Europe/London", "Australia/Lord_Howe", "America/Santiago", "Europe/Paris", "UTC"),
    *("America/New_York", "Asia/Kolkata", "Pacific/Auckland", "Pacific/Kiritimati", "Asia/Tokyo"),
    *("Pacific/Pago_Pago", "America/Havana", "Asia/Kathmandu", "Africa/Cairo", "America/Nuuk"),
]
HOURS = [1, 2, 0, 9, 18, 23, 3]  # The first three are skipped or repeated in some of those zones.
HOUR_OF_RACES = 20
KEENNESS = [1.0, 0.93, 0.6]
HOURS_DOWN = [2, 9, 30, 55]
# A short run has more trouble each day, so that it has some of each kind.
TROUBLE = 1 if IS_A_WHOLE_YEAR else 6
GOALS = {
    "today": Goal(Achievement.DAY),
    "week": Goal(Achievement.WEEK),
    "month": Goal(Achievement.MONTH),
}
GOALS["streak"] = Goal(Achievement.STREAK, 5)


def with_a_detour(ladder, language):
    links = built_in(language).links(len(ladder[0]))
    for at in range(1, len(ladder)):
        if spare := sorted({*links[ladder[at - 1]]} & {*links[ladder[at]]} - {*ladder}):
            return [*ladder[:at], spare[0], *ladder[at:]]
    return ladder


class Community:
    """One server's people, who tell the bot and the ledger the same things."""

    def __init__(self, world, ledger, language, rng, seen, seed):
        self.server, self.ledger, self.rng, self.seen = Server(world), ledger, rng, seen
        self.id, self.language = self.server.guild.id, language
        self.admin = Admin(self.id, self.server.admin.id)
        members = [self.server.member(f"player{n}") for n in range(len(KEENNESS))]
        self.members = {member.id: member for member in members}
        self.roles = {period: self.server.role(period) for period in GOALS}
        self.is_posting, self.posts_owed, self.late_games = True, [], []
        self.number = self.plays_at = self.puzzle_language = None
        self.own_rng, self.finished = Random(seed), []
        self.races, self.relay = Races(self, f"races {seed}"), Relay(self, f"relay {seed}")
        self.sign_in = SignIn(self, f"sign-in {seed}")
        self.relay_channel = self.server.guild.create_text_channel("relay")

    @property
    def features(self):
        return self.server.features

    async def set_up(self):
        where = TIMEZONE.to(self.ledger.zone) | PUZZLE_HOUR.to(self.ledger.hour)
        await self.change(
            POST_CHANNEL.to(self.server.channel.id) | LANGUAGE.to(self.language) | where
        )
        await self.change(RELAY_CHANNEL.to(self.relay_channel.id))
        for period, goal in GOALS.items():
            await self.features.rewards.service.set(self.admin, goal, self.roles[period].id)

    async def change(self, changes):
        await self.features.servers.settings.change(self.admin, changes)

    async def live(self, now):
        """One hour. The jobs that the last one caused have all run."""
        today = self.ledger.today(now)
        await self.sign_in.live(now)
        if self.is_posting and today.number not in self.posts_owed[-1:]:
            self.posts_owed.append(today.number)
        if today.number != self.number:
            self.number, self.puzzle_language = today.number, self.language
            self.plays_at = now + self.rng.randrange(11) * HOUR
            await self.check(now)
            await self.finish_late_games(now)
        elif self.plays_at and now >= self.plays_at:
            self.plays_at = None
            await self.check(now)
            await self.play(today)
            await self.check_a_crowd(now)
            await self.relay.check()
            if self.own_rng.random() < 0.1 * TROUBLE:
                await self.relay.play(now)
            await self.administer(today, now)

    async def play(self, today):
        for user_id, keenness in zip(self.members, KEENNESS, strict=True):
            if self.rng.random() > keenness:
                continue
            board = await self.features.play.lobby.daily(Player(self.id, user_id, "name"), self.id)
            game, day = board.game, board.game.daily.day
            assert (day.number, day.date) == (today.number, today.date)
            assert (day.ends_at, game.language) == (today.ends.timestamp(), self.puzzle_language)
            if self.rng.random() < 0.05:
                self.late_games.append((game, today))
            else:
                await self.finish(game, today)

    async def finish_late_games(self, now):
        while self.late_games:
            game, day = self.late_games.pop()
            if now < day.ends + HOUR:
                self.seen["finished in the hour of grace"] += 1
                await self.finish(game, day)

    async def finish(self, game, day):
        games, action = self.features.play.games, GameAction(game.id, game.user_id, self.id)
        self.seen["games"] += 1
        if self.rng.random() < 0.03:
            self.finished.append(((await games.give_up(action)).game, day))
            day.results[game.user_id] = Result(0, ())
            return
        if hints := int(self.rng.random() < 0.1):
            await games.hint(action, game.version)
        ladder = game.puzzle.ladder
        for _ in range(self.rng.choice([0, 0, 0, 1, 2, 6])):
            ladder = with_a_detour(ladder, game.language)
        self.finished.append(((await games.guess_in(action, " ".join(ladder))).game, day))
        over_par = len(ladder) - len(game.puzzle.ladder)
        day.results[game.user_id] = Result(max(1, 10 - 2 * over_par - hints), tuple(ladder))

    async def administer(self, today, now):
        acts = [self.void, self.ban, self.excuse, self.move, self.switch, self.toggle_posting]
        for act, chance in zip(acts, [0.04, 0.01, 0.02, 0.01, 0.01, 0.005], strict=True):
            needs_undoing = act == self.toggle_posting and not self.is_posting
            if self.rng.random() < (0.3 if needs_undoing else chance * TROUBLE):
                self.seen[act.__name__] += 1
                await act(today, now)

    async def void(self, today, now):
        day = self.rng.choice(self.ledger.days[-10:])
        for user_id, result in [*day.results.items()][:1]:
            result.is_voided = not result.is_voided
            moderation = self.features.scores.moderation
            await moderation.set_voided(self.admin, user_id, day.number, result.is_voided)

    async def ban(self, today, now):
        banned = self.ledger.banned
        banned ^= {user_id := self.rng.choice([*(banned or self.members)])}
        await self.features.scores.moderation.set_banned(self.admin, user_id, user_id in banned, "")

    async def excuse(self, today, now):
        if not self.ledger.was_down(day := self.rng.choice(self.ledger.days[-10:])):
            day.is_excused = not day.is_excused
            moderation = self.features.scores.moderation
            await moderation.set_excused(self.admin, day.number, day.is_excused)

    async def move(self, today, now):
        zone, hour = self.rng.choice([self.ledger.zone, *ZONES]), self.rng.randrange(24)
        self.ledger.move(zone, hour, now)
        await self.change(TIMEZONE.to(zone) | PUZZLE_HOUR.to(hour))

    async def switch(self, today, now):
        self.language = self.rng.choice(CODES)
        await self.change(LANGUAGE.to(self.language) | LENGTH.to(self.rng.choice([3, 4, 5])))

    async def toggle_posting(self, today, now):
        self.is_posting = not self.is_posting
        await self.change(POSTING.to(self.is_posting))

    async def check(self, now):
        ledger, where = self.ledger, (self.ledger.zone, self.ledger.hour, now)
        scores = {period: ledger.scores(period, self.members, now) for period in Period}
        for period, expected in scores.items():
            page = await self.features.scores.standings.page(self.id, 0, period)
            assert {row.user_id: row.score for row in page.rows} == expected, (period, where)
        for period, role in self.roles.items():
            if period == "streak":
                earned = {each for each, length in scores[Period.STREAK].items() if length >= 5}
            else:
                earned = ledger.winners(period, now)
            held = {each.id for each in self.members.values() if self.server.has(each, role)}
            assert held == earned, (period, where)
            self.seen["roles held"] += len(held)
        self.seen["checks"] += 1

    async def check_a_crowd(self, now):
        """The counts are kept for 30 days. A change of hour blurs that, so those days are left."""
        for game, day in self.own_rng.sample(self.finished[-100:], min(2, len(self.finished))):
            crowd = await self.features.crowd.service.of(game)
            if now > day.ends + timedelta(33):
                assert crowd is None
                self.seen["crowds expired"] += 1
            elif now < day.ends + timedelta(27):
                players, steps = self.ledger.crowd(day, day.results[game.user_id].ladder)
                assert (crowd.players, [*crowd.own_steps]) == (players, steps * (players > 1))
                self.seen["crowds"] += players > 1

    def posted_buttons(self):
        cards = ([each.to_dict() for each in card.components] for card in self.server.public())
        return [each.get("custom_id", "") for card in cards for each in payloads.walk(card)]

    def posted_numbers(self):
        buttons = self.posted_buttons()
        return [int(each.split(":")[-1]) for each in buttons if each.startswith("daily:play:")]


async def finish_the_urgent_jobs(world):
    """SimCord does not wait for those that a call from the test has woken."""
    runner = world.features.runtime.jobs
    await world.env.settle()
    while tasks := [*runner._wakeups, *runner._running.values()]:
        await asyncio.wait(tasks)


async def hold_races(world, communities):
    """The round begins at the bot's next tick, a minute later."""
    racing = [each.races for each in communities if each.own_rng.random() < 0.15 * TROUBLE]
    for step, seconds in [(Races.begin, 60), (Races.play, 60), (Races.check, 0)]:
        with world.env.time_context():
            for races in racing:
                await step(races)
        await finish_the_urgent_jobs(world)
        await world.wait(seconds=seconds)


async def pass_an_hour(world, communities, outages, rng, seen):
    await finish_the_urgent_jobs(world)
    now, lot = world.env.now(), rng.random() / TROUBLE
    if lot < 1 / 400:
        outages.append((now, now + rng.choice(HOURS_DOWN) * HOUR - timedelta(minutes=1)))
        await world.restart(seconds=(outages[-1][1] - now).total_seconds())
        await world.wait(minutes=1)  # Roles may take a minute to follow.
        seen["outages"] += 1
        return
    if lot < 1 / 100:
        await world.restart()
        seen["restarts"] += 1
    if now.hour == HOUR_OF_RACES:
        await hold_races(world, communities)
    await world.wait(seconds=(now + HOUR - world.env.now()).total_seconds())


@pytest.fixture(autouse=True)
def rare_collections():
    """SimCord keeps every request of the year, and each full collection searches them all."""
    usual = gc.get_threshold()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    yield
    gc.set_threshold(*usual)


@pytest.fixture
async def world(open_world, location, monkeypatch):
    # In a long run beside SimCord, the process may stall, which is no fault of the network.
    monkeypatch.setattr("bot.db.postgres.listener.LONGEST_SILENCE", 60)
    # Nothing is killed here, so no commit need wait for the disk.
    monkeypatch.setattr(files, "_PRAGMAS", (*files._PRAGMAS, "synchronous = OFF"))
    world = await open_world(start=START)
    with databases.connected(location) as world.sql:
        yield world


async def test_every_post_total_streak_and_role_equals_a_recount(world):
    rng, outages, seen = Random(1), [], Counter()
    places = zip(range(SERVERS), cycle(ZONES), cycle(HOURS), cycle([*CODES, "en"]))
    communities = [
        Community(world, Ledger(zone, hour, START, outages), language, rng, seen, number)
        for number, zone, hour, language in places
    ]
    await world.env.settle()
    for community in communities:
        with world.env.time_context():
            await community.set_up()
    await finish_the_urgent_jobs(world)
    await world.wait(minutes=1)

    while (now := world.env.now()) < START + timedelta(DAYS):
        for community in communities:
            with world.env.time_context():
                await community.live(now)
        await pass_an_hour(world, communities, outages, rng, seen)

    for community in communities:
        with world.env.time_context():
            await community.live(now)
        assert community.posted_numbers() == community.posts_owed
        community.races.check_podiums(community.posted_buttons())
        lengths = [day.ends - day.begins for day in community.ledger.days]
        seen["posts"] += len(community.posts_owed)
        seen["days of 23 or 25 hours"] += lengths.count(23 * HOUR) + lengths.count(25 * HOUR)
    print(f"\n{SERVERS} servers, {DAYS} days: {dict(seen)}")
    # The story must have held the things that it is meant to test.
    wanted = {"void", "outages", "restarts", "roles held", "days of 23 or 25 hours"}
    wanted |= {"races won", "relay targets", "relay records", "crowds"}
    wanted |= {"sign-ins kept", "tokens expired"}
    assert wanted <= {name for name, count in seen.items() if count}
    if IS_A_WHOLE_YEAR:
        assert all(seen[name] for name in ("ban", "excuse", "move", "switch", "toggle_posting"))
        assert seen["sign-ins expired"]
        assert seen["crowds expired"]
        assert seen["relay runs out of steps"]
        assert all(community.ledger.freezes_used for community in communities)
