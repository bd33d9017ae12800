from tests.story import BEN


async def last_day(story):
    """Ben wins a rated game, and begins another."""
    ratings = story.features.ratings.service
    await story.solve((await ratings.open(BEN.user_id, 1, None)).game, BEN)
    await ratings.open(BEN.user_id, 1, None)
