from bot.db.database import NOBODY


async def set_up(story):
    """Only an upgrade from a release with no greeting writes this row."""
    await story.features.runtime.database.write(
        lambda db: db.run("INSERT INTO greeting_cutoff VALUES (:now)", now=story.now), NOBODY
    )
