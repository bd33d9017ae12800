"""Builds a sample database of the current format, by playing ten days through the services.

Each feature adds its rows from `tests/features/NAME/sample.py`, which may define any of:

    async def set_up(story)          before the first day
    async def each_day(story, day)   on days 1 to 9
    async def last_day(story)        on day 10

Features take their turns in the order of the wiring, so each finds the rows of those below it.
"""

from importlib import import_module
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.db.sqlite.copies import back_up
from bot.features.play.service.games import GameAction
from bot.features.servers.rules.members import Admin, Player
from bot.hosting.wiring import Features
from bot.runtime.clock import DAY

ANA, BEN = Player(1, 11, "Ana (sample)"), Player(1, 12, "=Bén (sample)")
ADMIN = Admin(1, 10)
CHANNEL = 100


class Story:
    def __init__(self):
        self.now = 1_767_268_800  # Noon on Thursday 2026-01-01, UTC.
        self.features = None

    async def tell(self):
        await self._call_samples("set_up")
        for day in range(1, 10):
            await self._call_samples("each_day", day)
            self.now += DAY
        await self._call_samples("last_day")

    async def solve(self, game, player):
        """Plays the answer, and returns the action that names the game."""
        action = GameAction(game.id, player.user_id, player.server_id)
        await self.features.play.games.guess_in(action, " ".join(game.puzzle.ladder))
        return action

    async def solve_daily(self, player, hints=0):
        play = self.features.play
        game = (await play.lobby.daily(player, player.server_id)).game
        for version in range(hints):
            await play.games.hint(GameAction(game.id, player.user_id, player.server_id), version)
        await self.solve(game, player)

    async def _call_samples(self, step, *arguments):
        wired = list(vars(self.features))
        names = [path.parent.name for path in Path(__file__).parent.glob("features/*/sample.py")]
        for name in sorted(names, key=wired.index):
            sample = import_module(f"tests.features.{name}.sample")
            if hasattr(sample, step):
                await getattr(sample, step)(self, *arguments)


async def write_sample_database(target):
    story = Story()
    with TemporaryDirectory() as folder:
        story.features = await Features.open(Path(folder), lambda: story.now, Random(1))
        try:
            await story.tell()
        finally:
            await story.features.close()
        back_up(Path(folder), target)
