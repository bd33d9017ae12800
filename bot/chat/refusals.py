"""Not asking again for what Discord has just refused.

It can refuse where the permissions say yes, and it bans an address that collects refusals.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import discord
from cachetools import TTLCache

SECONDS_REMEMBERED = 60
_COUNTED = (401, 403)


class Refusals:
    def __init__(self) -> None:
        self._recent: TTLCache[tuple[str, int], bool] = TTLCache(10_000, SECONDS_REMEMBERED)

    def stands(self, action: str, channel_id: int) -> bool:
        return (action, channel_id) in self._recent

    @contextmanager
    def noting(self, action: str, channel_id: int) -> Iterator[None]:
        try:
            yield
        except discord.HTTPException as error:
            if error.status in _COUNTED:
                self._recent[action, channel_id] = True
            raise
