from bot.db.database import NOBODY
from bot.features.posts.rules import PINGED_ROLE, POST_CHANNEL
from bot.features.servers.rules.settings import PREFIX, PUZZLE_HOUR, TIMEZONE
from tests.story import ADMIN, CHANNEL


async def set_up(story):
    changes = TIMEZONE.to("Europe/Paris") | PUZZLE_HOUR.to(9) | PREFIX.to("?")
    changes |= POST_CHANNEL.to(CHANNEL) | PINGED_ROLE.to(200)
    await story.features.servers.settings.change(ADMIN, changes)


async def each_day(story, day):
    """Leaves one outage, from day 4 to day 6."""
    if day == 5:
        return
    if day != 6:
        await story.features.runtime.database.write(
            lambda db: db.run("DELETE FROM heartbeat"), NOBODY
        )
    await story.features.servers.calendar.write_heartbeat()


async def last_day(story):
    await each_day(story, 10)
