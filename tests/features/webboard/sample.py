from bot.features.play.rules.requests import Visitor
from tests.story import ANA, CHANNEL


async def last_day(story):
    sessions = story.features.webboard.sessions
    visitor = Visitor(ANA.user_id, ANA.name, 1, CHANNEL, True)
    token = await sessions.token_for(visitor)
    await story.features.webboard.browsers.sign_in(visitor, token, before=None)
    await sessions.note_visit(visitor)
    game = (await story.features.play.lobby.daily(ANA, 1)).game
    await sessions.note_launch(game, CHANNEL)
