"""The migration counts the dailies that were in play, as their finishes would have."""

from random import Random

from bot.db.session import Session
from bot.features.crowd import store
from bot.features.play.store import games
from bot.hosting.wiring import Features
from tests.databases import put_fixture, sql
from tests.releases.test_stored_data import HERE, NOW

COUNTS = "SELECT puzzle_id, kind, words, SUM(players) FROM crowd_counts GROUP BY 1, 2, 3"


async def test_an_upgrade_counts_the_last_two_days(location, tmp_path):
    put_fixture(HERE / "format-2.db", location, tmp_path)
    features = await Features.open(location, lambda: NOW, Random(1))

    def count_again(db: Session):
        finished = db.column(
            """SELECT game_id FROM crowds JOIN games USING (puzzle_id)
               WHERE mode IN ('daily', 'world') AND status <> 'playing' AND NOT is_voided"""
        )
        db.run("DELETE FROM crowd_counts")
        for game_id in finished:
            store.count_finish(db, games.load(db, game_id), NOW)

    try:
        migrated = sorted(sql(location, COUNTS))
        await features.runtime.database.write(count_again, 1)
    finally:
        await features.close()
    assert {kind for _, kind, *_ in migrated} == {"finish", "step", "route"}
    assert migrated == sorted(sql(location, COUNTS))
