"""Checking that a player is still in a server, since the bot hears nothing when one leaves."""

from typing import Protocol

from bot.db.session import Session
from bot.features.webboard.rules import Membership
from bot.features.webboard.store import members, sessions
from bot.runtime.context import Runtime


class Directory(Protocol):
    """What Discord knows. Each method raises AccessError if it cannot be asked."""

    async def server_name(self, server_id: int) -> str | None:
        """Returns None if the bot is not in that server."""

    async def member_name(self, server_id: int, user_id: int) -> str | None:
        """Returns None if the user or the bot is not in that server."""


class MemberService:
    def __init__(self, runtime: Runtime, directory: Directory) -> None:
        self._database = runtime.database
        self._clock = runtime.clock
        self._directory = directory

    async def servers_of(self, user_id: int) -> dict[int, str]:
        """The names of the servers that the user can switch to."""
        found = await self._database.read(lambda db: members.servers_of(db, user_id))
        names = {each: await self._directory.server_name(each) for each in found}
        return {server_id: name for server_id, name in names.items() if name}

    async def has_bot(self, server_id: int) -> bool:
        return await self._directory.server_name(server_id) is not None

    async def has_left(self, user_id: int, server_id: int) -> bool:
        """It is false for a server that the bot is not in, since Discord will not say."""
        if not await self.has_bot(server_id):
            return False
        return (await self.current(user_id, server_id)).name is None

    async def current(self, user_id: int, server_id: int) -> Membership:
        """Asks Discord if its last answer is old. Someone who has left loses their links there."""
        now = self._clock()
        known = await self._database.read(lambda db: members.load(db, user_id, server_id))
        if known.is_trusted(now):
            return known
        name = await self._directory.member_name(server_id, user_id)
        latest = known._replace(name=name, checked_at=now)

        def save(db: Session) -> None:
            members.save(db, user_id, server_id, latest)
            if name is None:
                sessions.end_in_server(db, user_id, server_id)

        await self._database.write(save, user_id)
        return latest
