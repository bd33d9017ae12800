"""Waiting for what a process does with its lease."""

from tests.databases import sql
from tests.hosting.launcher import until

_ENDS = "SELECT expires_at FROM wordladder_leases WHERE is_serving"


async def until_the_holder_knows_of_its_standby(url):
    """It learns as it renews. The first renewal may have begun before the standby came, and only
    the third shows that the answer to the second has arrived.
    """
    await until(lambda: sql(url, "SELECT * FROM wordladder_leases WHERE NOT is_serving"))
    for _ in range(3):
        before = sql(url, _ENDS)
        await until(lambda before=before: sql(url, _ENDS) != before)
