from bot.features.servers.rules.members import Player


async def set_up(story):
    """Server 2 removes the bot."""
    await story.features.privacy.service.sweep(lambda server_id: server_id == 1)


async def last_day(story):
    player = Player(1, 13, "gone")
    await story.solve_daily(player)
    await story.features.privacy.service.erase(player.user_id)
