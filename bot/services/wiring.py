"""All the services, built on one database."""

from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Self

from bot.db.database import Database
from bot.engine.lexicon import Lexicon
from bot.runtime.clock import Clock
from bot.services.duels import DuelService
from bot.services.games import GameService
from bot.services.ladders import LadderService
from bot.services.leaderboards import LeaderboardService
from bot.services.lobby import LobbyService
from bot.services.moderation import ModerationService
from bot.services.posts import PostService
from bot.services.privacy import PrivacyService
from bot.services.series import Series
from bot.services.settings import SettingsService
from bot.services.snapshots import Snapshots
from bot.services.spoilers import SpoilerService
from bot.services.stats import StatsService
from bot.services.uploads import UploadService
from bot.services.vocabularies import Vocabularies
from bot.services.word_cache import WordCache
from bot.services.words import WordsService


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
    word_cache: WordCache
    words: WordsService
    uploads: UploadService
    moderation: ModerationService
    privacy: PrivacyService

    @classmethod
    async def open(
        cls, data_dir: Path, default_prefix: str, lexicon: Lexicon, clock: Clock, rng: Random
    ) -> Self:
        """The caller closes `database`."""
        database = await Database.open(data_dir)
        word_cache = WordCache()
        vocabularies = Vocabularies(database, lexicon, word_cache)
        snapshots = Snapshots(database, word_cache)
        series = Series(database, vocabularies, clock, rng)
        settings = SettingsService(database, default_prefix, clock)
        try:
            await vocabularies.warm_up()
            await settings.warm_up()
        except BaseException:
            await database.close()
            raise
        return cls(
            database,
            LadderService(vocabularies),
            LobbyService(database, series, snapshots, clock),
            GameService(database, series, snapshots, clock),
            DuelService(database, series, snapshots, clock),
            StatsService(database, clock),
            LeaderboardService(database, clock),
            PostService(database, series, snapshots, clock),
            settings,
            SpoilerService(database, clock),
            word_cache,
            WordsService(database, vocabularies, clock),
            UploadService(database, vocabularies, clock),
            ModerationService(database, clock),
            PrivacyService(database, settings, vocabularies, clock),
        )
