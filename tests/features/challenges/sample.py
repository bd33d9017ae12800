from tests.story import ANA, BEN, CHANNEL


async def last_day(story):
    challenges = story.features.challenges.service
    challenge = (await challenges.set(BEN, CHANNEL, None)).challenge
    await challenges.join(challenge.id, ANA, 2000)
    await story.solve((await challenges.join(challenge.id, BEN, 2000)).game, BEN)
