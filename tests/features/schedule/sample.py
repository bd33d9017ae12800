from bot.features.play.rules.drawing import Plan
from bot.features.schedule.rules import WrittenDate
from tests.story import ADMIN


async def last_day(story):
    plan = Plan("love", "note", "A sample title")
    await story.features.schedule.service.add(ADMIN, [WrittenDate(14, 2)], plan)
