"""Made-up players for the demo, who play real games through the real services."""

from pathlib import Path
from random import Random

from bot.core.calendar import HOUR
from bot.core.game import Player
from bot.core.query import Query
from bot.core.solver import Solution
from bot.services.wiring import Services
from bot.sources.english import english

NAMES = [f"{animal} (sample)" for animal in ["Otter", "Heron", "Badger", "Lynx", "Wren", "Newt"]]
DAYS = 9
DAY = 24 * HOUR


async def play_sample_games(data_dir: Path, server_id: int, now: int) -> None:
    """Fills the last few days, today included, with results."""
    rng, lexicon = Random(), english()
    moment = now - DAYS * DAY
    services = await Services.open(data_dir, "!", lexicon, lambda: moment, rng)
    try:
        while moment < now:
            moment += DAY
            puzzle = (await services.games.todays_daily(server_id)).puzzle
            for user_id, name in enumerate(NAMES, start=1):
                if rng.random() < 0.08 * (user_id - 1):
                    continue
                # Overlooking a few words of the best ladder costs a step now and then.
                overlooked = tuple(word for word in puzzle.ladder[1:-1] if rng.random() < 0.3)
                found = Solution(lexicon, Query(puzzle.start, puzzle.end, avoid=overlooked)).best
                player = Player(server_id, user_id, name)
                await services.games.guess(player, " ".join(found or puzzle.ladder))
    finally:
        await services.database.close()
