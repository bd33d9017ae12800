from bot.features.play.service.games import GameAction
from tests.story import ANA, BEN, CHANNEL


async def last_day(story):
    """One duel that Ana has won, and one that waits for her answer."""
    duels = story.features.duels.service
    duel = (await duels.challenge(ANA, BEN.user_id, CHANNEL)).duel
    view, _ = await duels.accept(duel.id, BEN.user_id, BEN.name)
    anas, bens = (duelist.game for duelist in view.duelists)
    await story.solve(anas, ANA)
    await story.features.play.games.give_up(GameAction(bens.id, BEN.user_id, 1))
    await duels.challenge(BEN, ANA.user_id, CHANNEL)
