"""The list of features."""

from random import Random
from typing import TYPE_CHECKING, Self, TypeVar

from bot.chat.client import WordLadderBot
from bot.chat.commands import Cog
from bot.db.database import Database
from bot.db.opening import open_database
from bot.db.url import Location
from bot.features.base import Feature
from bot.features.challenges.feature import Challenges
from bot.features.contests.feature import Contests
from bot.features.crowd.feature import Crowds
from bot.features.duels.feature import Duels
from bot.features.greeting.feature import Greeting
from bot.features.hunts.feature import Hunts
from bot.features.play.feature import Play
from bot.features.posts.feature import Posts
from bot.features.privacy.feature import Privacy
from bot.features.races.feature import Races
from bot.features.ratings.feature import Ratings
from bot.features.relay.feature import Relay
from bot.features.reminders.feature import Reminders
from bot.features.rewards.feature import Rewards
from bot.features.schedule.feature import Schedule
from bot.features.scores.feature import Scores
from bot.features.servers.feature import Servers
from bot.features.shares.feature import Shares
from bot.features.solver.feature import Solver
from bot.features.webboard.feature import WebBoard
from bot.features.words.feature import Words
from bot.features.world.feature import World
from bot.hosting.hooks import connect
from bot.runtime.clock import Clock
from bot.runtime.context import Runtime
from bot.runtime.job_runner import JobRunner
from bot.runtime.workers import Workers
from bot.shards import ALL_SHARDS, Shards

if TYPE_CHECKING:
    from bot.web.site import Site

F = TypeVar("F", bound=Feature)


class Features:
    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self._all: list[Feature] = []
        add = self._add

        # From the bottom up: a feature may use only those before it.
        self.servers = add(Servers(runtime))
        self.words = add(Words(runtime, self.servers))
        self.play = add(Play(runtime, self.words))
        self.ratings = add(Ratings(runtime, self.play))
        self.hunts = add(Hunts(runtime, self.play))
        self.crowd = add(Crowds(runtime, self.play, self.hunts))
        self.webboard = add(WebBoard(runtime, self.play, self.hunts, self.crowd))
        self.scores = add(Scores(runtime, self.play, self.webboard))
        self.contests = add(Contests())
        self.duels = add(Duels(runtime, self.play))
        self.world = add(World(runtime, self.play))
        self.challenges = add(Challenges(runtime, self.play))
        self.races = add(Races(runtime, self.play, self.webboard))
        self.relay = add(Relay(runtime, self.servers, self.words, self.play))
        self.posts = add(Posts(runtime, self.servers, self.play, self.world, self.crowd))
        self.greeting = add(Greeting(runtime, self.servers, self.posts))
        self.shares = add(Shares(runtime, self.servers, self.play))
        self.rewards = add(Rewards(runtime, self.servers))
        self.schedule = add(Schedule(runtime, self.servers, self.play))
        self.reminders = add(Reminders(runtime, self.play))
        self.solver = add(Solver(runtime, self.words, self.play, self.hunts))
        self.privacy = add(Privacy(runtime, self._all, self.webboard))
        connect(
            self.servers,
            self.words,
            self.play,
            self.ratings,
            self.hunts,
            self.crowd,
            self.webboard,
            self.scores,
            self.shares,
            self.races,
            self.relay,
        )

    @classmethod
    def on(cls, database: Database, clock: Clock, rng: Random, shards: Shards = ALL_SHARDS) -> Self:
        jobs = JobRunner(database, clock, shards)
        return cls(Runtime(database, jobs, Workers(), clock, rng, shards))

    @classmethod
    async def open(
        cls, location: Location, clock: Clock, rng: Random, shards: Shards = ALL_SHARDS
    ) -> Self:
        """Opens the database, and builds the features on it. Close it, or the process hangs."""
        database = await open_database(location)
        try:
            features = cls.on(database, clock, rng, shards)
            for feature in features._all:
                await feature.warm_up()
        except BaseException:
            await database.close()
            raise
        return features

    async def close(self) -> None:
        await self.runtime.jobs.close()
        await self.runtime.workers.close()
        await self.runtime.database.close()

    def cogs(self, bot: WordLadderBot) -> list[Cog]:
        return [cog for feature in self._all for cog in feature.cogs(bot)]

    def add_routes(self, site: "Site") -> None:
        for feature in self._all:
            feature.add_routes(site)

    def _add(self, feature: F) -> F:
        self._all.append(feature)
        return feature
