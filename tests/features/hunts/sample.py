from tests.story import BEN


async def last_day(story):
    game = (await story.features.play.lobby.practice(BEN.user_id, 1, 4, 5)).game
    await story.features.hunts.service.climb(await story.solve(game, BEN))
