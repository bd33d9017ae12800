from tests.story import ADMIN, BEN


async def last_day(story):
    moderation = story.features.scores.moderation
    await moderation.set_voided(ADMIN, BEN.user_id, 1, is_voided=True)
    await moderation.set_excused(ADMIN, 3, True)
    await moderation.set_banned(ADMIN, 14, True, "A sample reason")
