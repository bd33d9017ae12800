from bot.db.database import NOBODY
from tests.story import CHANNEL


async def set_up(story):
    await story.features.servers.settings.change(
        1, timezone="Europe/Paris", hour=9, prefix="?", channel_id=CHANNEL, role_id=200
    )


async def each_day(story, day):
    """Leaves one outage, from day 4 to day 6."""
    if day == 5:
        return
    if day != 6:
        await story.features.runtime.database.write(
            lambda db: db.run("DELETE FROM heartbeat"), NOBODY
        )
    await story.features.servers.calendar.note_alive()


async def last_day(story):
    await each_day(story, 10)
