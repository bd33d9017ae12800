"""What every feature is built on."""

from dataclasses import dataclass
from random import Random

from bot.db.database import Database
from bot.runtime.clock import Clock
from bot.runtime.job_runner import JobRunner
from bot.runtime.workers import Workers
from bot.shards import Shards


@dataclass(frozen=True, slots=True)
class Runtime:
    database: Database
    jobs: JobRunner
    workers: Workers
    clock: Clock
    rng: Random
    shards: Shards
