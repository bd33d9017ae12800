from bot.engine.query import Query
from bot.engine.solver import Solution
from bot.features.relay.rules.relay import RELAY_CHANNEL, Turn
from bot.sources.languages import english
from tests.story import ADMIN, ANA, CHANNEL


async def last_day(story):
    """A relay in which Ana has taken the first turn."""
    await story.features.servers.settings.change(ADMIN, RELAY_CHANNEL.to(CHANNEL + 1))
    relays = story.features.relay.service
    relay = await relays.current(1)
    word = Solution(english(), Query(relay.word, relay.target, everyday=True)).best[1]
    await relays.take_turn(Turn(5000, ANA, word, story.now))
