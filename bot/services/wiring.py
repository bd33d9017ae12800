"""All the services, built on one database."""

from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Self

from bot.core.calendar import Clock
from bot.core.lexicon import Lexicon
from bot.services.duels import DuelService
from bot.services.games import GameService
from bot.services.ladders import LadderService
from bot.services.leaderboards import LeaderboardService
from bot.services.lobby import LobbyService
from bot.services.posts import PostService
from bot.services.series import Series
from bot.services.settings import SettingsService
from bot.services.spoilers import SpoilerService
from bot.services.stats import StatsService
from bot.storage.database import Database


@dataclass(frozen=True, slots=True)
class Services:
    database: Database
    ladders: LadderService
    lobby: LobbyService
    games: GameService
    duels: DuelService
    stats: StatsService
    leaderboards: LeaderboardService
    posts: PostService
    settings: SettingsService
    spoilers: SpoilerService

    @classmethod
    async def open(
        cls, data_dir: Path, default_prefix: str, lexicon: Lexicon, clock: Clock, rng: Random
    ) -> Self:
        """The caller closes `database`."""
        ladders, series = LadderService(lexicon), Series(lexicon, rng)
        await ladders.warm_up()
        await series.warm_up()
        database = await Database.open(data_dir)
        settings = SettingsService(database, default_prefix, clock)
        try:
            await settings.warm_up()
        except BaseException:
            await database.close()
            raise
        return cls(
            database,
            ladders,
            LobbyService(database, series, clock),
            GameService(database, series, clock),
            DuelService(database, series, clock),
            StatsService(database, clock),
            LeaderboardService(database, clock),
            PostService(database, series, clock),
            settings,
            SpoilerService(database, clock),
        )
