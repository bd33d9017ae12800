from bot.features.play.service.games import GameAction
from tests.story import ANA


async def last_day(story):
    game = (await story.features.world.service.open(ANA.user_id, None)).game
    action = GameAction(game.id, ANA.user_id, None)
    await story.features.play.games.guess_in(action, " ".join(game.puzzle.ladder))
