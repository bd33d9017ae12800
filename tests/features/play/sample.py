from bot.features.play.service.games import GameAction
from tests.story import ANA, BEN


async def each_day(story, day):
    if day != 5:
        await story.solve_daily(ANA)
    if day <= 2:
        await story.solve_daily(BEN, hints=day)


async def last_day(story):
    lobby, games = story.features.play.lobby, story.features.play.games
    game = (await lobby.daily(ANA, 1)).game
    board = await games.guess(ANA, game.puzzle.ladder[1])
    await games.hint(GameAction(game.id, ANA.user_id, 1), board.game.version)

    game = (await lobby.daily(BEN, 1)).game
    await games.give_up(GameAction(game.id, BEN.user_id, 1))
    await games.claim_share(GameAction(game.id, BEN.user_id, 1))

    await lobby.practice(ANA.user_id, None, 3, 3)
    await lobby.archive(1, BEN.user_id, 1)
    await lobby.clued(BEN.user_id, 1, None)
