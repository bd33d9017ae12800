"""The demo server's past: five weeks in which made-up players arrive, play and drift off."""

import asyncio
from functools import partial
from pathlib import Path
from random import Random

from bot.db.session import Session
from bot.features.play.service.games import GameAction
from bot.features.scores.rules.pulse import Activity
from bot.features.scores.store import pulse
from bot.features.servers.rules.members import Player
from bot.hosting.demo.samples import NAMES, plan_ladder
from bot.hosting.wiring import Features
from bot.runtime.clock import DAY

DAYS = 35
REGULARS = 6  # They were there from the start. The others arrive one by one.
CHANCE_OF_STAYING = 0.7
CHANCE_OF_LEAVING_IT_OPEN, CHANCE_OF_GIVING_UP = 0.1, 0.07
RACES_A_DAY, RELAY_TURNS_A_DAY = (0, 0, 0, 1, 3), (4, 30)


class History:
    def __init__(self, server_id: int, now: int) -> None:
        self._server_id = server_id
        self._now = now
        self._rng = rng = Random()
        # When each sample arrived and left, and the chance that they play on a day in between.
        self._habits: dict[Player, tuple[int, float, float]] = {}
        for user_id, name in enumerate(NAMES, start=1):
            arrival, departure, keenness = 0, float("inf"), 1.07 - 0.07 * user_id
            if user_id > REGULARS:
                arrival, keenness = now - rng.randrange(DAYS - 3) * DAY, rng.uniform(0.3, 0.8)
                if rng.random() > CHANCE_OF_STAYING:
                    departure = arrival + rng.randint(1, 3) * DAY
            self._habits[Player(server_id, user_id, name)] = arrival, departure, keenness

    async def fill(self, data_dir: Path) -> None:
        """Plays every day up to today."""
        moment = self._now - DAYS * DAY
        features = await Features.open(data_dir, lambda: moment, self._rng)
        try:
            while moment < self._now:
                moment += DAY
                await self.play_day(features)
        finally:
            await features.close()

    async def play_day(self, features: Features) -> None:
        """Plays the day that it is by the features' clock."""
        now = features.runtime.clock()
        await features.play.puzzles.today(self._server_id)
        await asyncio.gather(
            *(
                self._play(features, player, keenness)
                for player, (arrival, departure, keenness) in self._habits.items()
                if now == arrival or (arrival < now < departure and self._rng.random() < keenness)
            )
        )
        await features.runtime.database.write(partial(self._count_others, now), self._server_id)

    async def _play(self, features: Features, player: Player, keenness: float) -> None:
        games, rng, fallibility = features.play.games, self._rng, 0.7 - 0.5 * keenness
        game = (await features.play.lobby.daily(player, player.server_id)).game
        action = GameAction(game.id, player.user_id, player.server_id)
        if player.user_id > REGULARS and rng.random() < CHANCE_OF_LEAVING_IT_OPEN:
            return
        if player.user_id > REGULARS and rng.random() < CHANCE_OF_GIVING_UP:
            await games.give_up(action)
            return
        if rng.random() < fallibility / 2:
            await games.hint(action, game.version)
        await games.guess_in(action, " ".join(await plan_ladder(features, game, fallibility, rng)))

    def _count_others(self, now: int, db: Session) -> None:
        """Races and relay turns leave only their counts, so these are not played out."""
        races = [Activity.RACE] * self._rng.choice(RACES_A_DAY)
        for activity in races + [Activity.RELAY_TURN] * self._rng.randint(*RELAY_TURNS_A_DAY):
            pulse.count(db, self._server_id, activity, now)
