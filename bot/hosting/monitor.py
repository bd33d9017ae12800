"""The port that serves /health and /metrics."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from prometheus_client.exposition import choose_encoder

from bot.chat.connection.link import DiscordLink
from bot.config import Settings
from bot.hosting.backups import DailyBackups
from bot.hosting.wiring import Features
from bot.web.listening import IDLE_TIMEOUT, listen

SECONDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 3, 10)


@asynccontextmanager
async def monitoring(
    settings: Settings, link: DiscordLink, features: Features, backups: DailyBackups | None
) -> AsyncIterator[None]:
    monitor = _Monitor(link, features, backups)
    app = web.Application()
    app.add_routes([web.get("/health", monitor.health), web.get("/metrics", monitor.metrics)])
    runner = web.AppRunner(
        app, access_log=None, shutdown_timeout=0.1, keepalive_timeout=IDLE_TIMEOUT
    )
    await runner.setup()
    try:
        host, port = settings.health_host, settings.health_port
        await listen(runner, host, port, settings="WORDLADDER_HEALTH")
        yield
    finally:
        await runner.cleanup()


class _Monitor:
    def __init__(self, link: DiscordLink, features: Features, backups: DailyBackups | None) -> None:
        self._link = link
        self._backups = backups
        self._database = features.runtime.database
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def gauge(name: str, meaning: str, *labels: str) -> Gauge:
            return Gauge(f"wordladder_{name}", meaning, labels, registry=registry)

        self._healthy = gauge("healthy", "1 if this part of /health is well", "part")
        gauge("servers", "Servers that the bot is in").set_function(link.servers)
        gauge("word_cache_bytes", "Estimated memory of the cached word lists").set_function(
            lambda: features.words.cache.footprint
        )
        gauge("standby", "1 while waiting for its shards").set_function(lambda: link.is_standing_by)
        if backups:
            gauge("last_backup_seconds", "Unix time of the latest daily backup").set_function(
                lambda: backups.last_made_at
            )
        seconds = Histogram(
            "wordladder_request_seconds",
            "Time to serve a command or a button",
            ["action"],
            buckets=SECONDS,
            registry=registry,
        )
        refused = Counter("wordladder_refused", "Requests dropped as flooding", registry=registry)
        link.limiter.on_served = lambda action, taken: seconds.labels(action).observe(taken)
        link.limiter.on_refused = refused.inc
        logged = Counter("wordladder_logged", "Warnings and errors", ["level"], registry=registry)
        logging.root.addHandler(_CountingHandler(logged))

    async def health(self, request: web.Request) -> web.Response:
        problems = await self._problems()
        is_well = not any(problems.values())
        parts = {part: problem or "ok" for part, problem in problems.items()}
        status = "standby" if self._link.is_standing_by else "ok"
        body = {"status": status if is_well else "unwell", **parts}
        return web.json_response(body, status=200 if is_well else 503)

    async def metrics(self, request: web.Request) -> web.Response:
        for part, problem in (await self._problems()).items():
            self._healthy.labels(part).set(problem is None)
        encode, content_type = choose_encoder(request.headers.get("Accept", ""))
        return web.Response(body=encode(self._registry), headers={"Content-Type": content_type})

    async def _problems(self) -> dict[str, str | None]:
        if self._link.is_standing_by:
            return {"database": await self._database.problem()}
        return {
            "gateway": self._link.gateway_problem(),
            "database": await self._database.problem(),
            "clock": self._link.clock.problem(),
            "scheduler": self._link.scheduler_problem(),
            **({"backups": self._backups.problem} if self._backups else {}),
        }


class _CountingHandler(logging.Handler):
    def __init__(self, counter: Counter) -> None:
        super().__init__(logging.WARNING)
        self._counter = counter

    def emit(self, record: logging.LogRecord) -> None:
        self._counter.labels(record.levelname.lower()).inc()
