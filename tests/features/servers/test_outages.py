"""An outage belongs to a shard."""

import pytest

from bot.db.database import NOBODY
from bot.features.servers.rules.settings import ServerSettings
from bot.features.servers.store import days, servers, uptime
from bot.runtime.clock import DAY, HOUR, MINUTE
from bot.shards import Shards

MIDNIGHT = 1_800_057_600
EVEN, ODD = 2 << 22, 3 << 22


@pytest.fixture
def excused_after(database):
    """Each span is some shards, and the hours of one day from and to which they are up."""

    def excused_after(*spans):
        def live_the_day(db):
            for server_id in (EVEN, ODD):
                servers.ensure(db, server_id)
                day = ServerSettings(server_id, {}).schedule.first_day(MIDNIGHT)
                days.save(db, server_id, [day])
            for moment in range(0, DAY + 1, 5 * MINUTE):
                for shards, first, last in spans:
                    if first * HOUR <= moment <= last * HOUR:
                        uptime.beat(db, shards, MIDNIGHT + moment)
            return [
                each for each in (EVEN, ODD) if uptime.excused_numbers(db, each, MIDNIGHT + DAY)
            ]

        return database.write(live_the_day, NOBODY)

    return excused_after


async def test_one_shards_heartbeat_does_not_hide_anothers_outage(excused_after):
    even, odd = Shards(2, (0,)), Shards(2, (1,))
    assert await excused_after((even, 0, 24), (odd, 0, 2), (odd, 10, 24)) == [ODD]


async def test_an_outage_counts_while_it_lasts(excused_after):
    assert await excused_after((Shards(2, (0,)), 0, 2), (Shards(2, (1,)), 0, 24)) == [EVEN]


async def test_an_outage_across_a_change_of_count_is_kept(excused_after):
    assert await excused_after((Shards(), 0, 2), (Shards(2, (0, 1)), 10, 24)) == [EVEN, ODD]


async def test_a_shard_that_starts_late_after_a_change_of_count_was_down(excused_after):
    spans = (Shards(), 0, 2), (Shards(2, (0,)), 2, 24), (Shards(2, (1,)), 10, 24)
    assert await excused_after(*spans) == [ODD]


async def test_going_back_to_an_earlier_count_is_no_outage(excused_after):
    spans = (Shards(), 0, 2), (Shards(2, (0, 1)), 2, 20), (Shards(), 20, 24)
    assert await excused_after(*spans) == []
