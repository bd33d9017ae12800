"""Limiting heavy work, such as an export, to one at a time for each server or person."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from bot.runtime.workers import BusyError


class InProgress:
    """The servers or people whose work is running in this process, up to `most` of them."""

    def __init__(self, most: float = math.inf) -> None:
        self._most = most
        self._owners: set[int] = set()

    def __contains__(self, owner_id: int) -> bool:
        return owner_id in self._owners

    @contextmanager
    def running_for(self, owner_id: int) -> Iterator[None]:
        """Raises BusyError if this owner has work running already, or too many others have."""
        if owner_id in self._owners or len(self._owners) >= self._most:
            raise BusyError
        self._owners.add(owner_id)
        try:
            yield
        finally:
            self._owners.remove(owner_id)
