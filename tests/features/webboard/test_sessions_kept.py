"""What one person can pile up in links and launches."""

from bot.features.play.rules.requests import Visitor
from bot.features.servers.rules.members import Player
from bot.features.webboard.store import sessions
from tests import databases


async def test_a_link_past_the_limit_ends_that_persons_oldest(features, location):
    def give_links(db):
        sessions.add(db, "another's", Visitor(2, "bo", 1, 1, True), expires_at=0)
        for number in range(1, 503):
            sessions.add(db, f"token {number}", Visitor(1, "ann", 1, number, True), number)

    await features.runtime.database.write(give_links, 1)

    kept = "SELECT user_id, COUNT(*), MIN(expires_at) FROM web_sessions GROUP BY 1 ORDER BY 1"
    assert databases.sql(location, kept) == [(1, 500, 3), (2, 1, 0)]


async def test_only_a_persons_latest_launch_is_kept(features, location):
    game = (await features.play.lobby.daily(Player(1, 1, "ann"), 1)).game
    for channel_id in (100, 101):
        await features.webboard.sessions.note_launch(game, channel_id)

    assert databases.sql(location, "SELECT channel_id FROM web_launches") == [(101,)]
