"""Made-up players for the demo, who play real games through the real services."""

from pathlib import Path
from random import Random

from bot.engine.query import Query
from bot.engine.solver import Solution
from bot.features.play.service.games import GameAction
from bot.features.servers.rules.members import Player
from bot.hosting.wiring import Features
from bot.runtime.clock import DAY
from bot.sources.languages import english

NAMES = [f"{animal} (sample)" for animal in ["Otter", "Heron", "Badger", "Lynx", "Wren", "Newt"]]
DAYS = 9


async def play_sample_games(data_dir: Path, server_id: int, now: int) -> None:
    """Fills the last few days, today included, with results."""
    rng = Random()
    moment = now - DAYS * DAY
    features = await Features.open(data_dir, lambda: moment, rng)
    try:
        while moment < now:
            moment += DAY
            for user_id, name in enumerate(NAMES, start=1):
                carelessness = 0.07 * (user_id - 1)
                if rng.random() >= carelessness:
                    await _play(features, Player(server_id, user_id, name), 0.3 + carelessness, rng)
    finally:
        await features.close()


async def _play(features: Features, player: Player, fallibility: float, rng: Random) -> None:
    game = (await features.play.lobby.daily(player, player.server_id)).game
    if rng.random() < fallibility / 2:
        await features.play.games.hint(
            GameAction(game.id, player.user_id, player.server_id), game.version
        )
    # Thinking only of everyday words, and overlooking some, costs a step now and then.
    overlooked = tuple(word for word in game.puzzle.ladder[1:-1] if rng.random() < fallibility)
    query = Query(game.puzzle.start, game.puzzle.end, everyday=True, avoid=overlooked)
    ladder = Solution(english(), query).best or game.puzzle.ladder
    await features.play.games.guess(player, " ".join(ladder))
