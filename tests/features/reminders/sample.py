from tests.story import ANA


async def last_day(story):
    await story.features.reminders.service.set(ANA.user_id, 1, 18, None, "en")
