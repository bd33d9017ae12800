from bot.features.races.store import races
from tests.story import ANA, BEN, CHANNEL


async def last_day(story):
    """A race of one round that Ana has won."""
    feature, database = story.features.races, story.features.runtime.database
    view, _ = await feature.lobby.open(ANA, CHANNEL, 1, 60)
    await feature.lobby.join(view.race.id, BEN)
    race = (await feature.lobby.start(view.race.id, ANA, is_moderator=False)).race
    await database.write(
        lambda db: feature.service.settle(db, races.load(db, race.id), race.closes_at), 1
    )
    for player in (ANA, BEN):
        await story.solve(await story.features.play.games.current(player.user_id, 1), player)
