"""The points that a daily earns."""

from bot.core.game import Game, Status

POINTS_AT_PAR = 10
COST_OF_EXTRA_STEP = 2
COST_OF_HINT = 1


def points(game: Game) -> int:
    if game.status is not Status.SOLVED:
        return 0
    extra_steps = game.steps - game.puzzle.par
    return max(1, POINTS_AT_PAR - COST_OF_EXTRA_STEP * extra_steps - COST_OF_HINT * game.hints)
