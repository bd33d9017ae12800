"""Giving out tokens, and telling whose a token is."""

import asyncio
import secrets
from typing import Protocol

from cachetools import LRUCache

from bot.db.session import Session
from bot.features.play.rules.game import Game
from bot.features.play.rules.requests import Visitor
from bot.features.webboard.rules import (
    LAUNCH_LASTS,
    SESSION_LASTS,
    TAKEN_LAUNCH_LASTS,
    TOKEN_LENGTH,
    TOKEN_REUSED_FOR,
    AccessError,
    AccessFault,
)
from bot.features.webboard.store import games, sessions
from bot.runtime.context import Runtime

TOKENS_REMEMBERED = 50_000
MOST_WAITING_TO_BE_RECOGNISED = 200


class Matches(Protocol):
    """Finds matches. A match is several games that one page plays in turn.

    A feature above this one runs them, and gives the page their routes.
    """

    async def of_game(self, game: Game) -> int | None:
        """The ID of the match that the game is part of."""

    async def under_way(self, visitor: Visitor) -> int | None:
        """The ID of the match that the visitor is playing in their channel."""


class SessionService:
    def __init__(self, runtime: Runtime) -> None:
        self._database = runtime.database
        self._clock = runtime.clock
        self._owners: LRUCache[str, int] = LRUCache(TOKENS_REMEMBERED)
        self._recognising = asyncio.Lock()
        self._waiting = 0

    async def token_for(self, visitor: Visitor) -> str:
        expires_at = self._clock() + SESSION_LASTS
        token = await self._database.read(
            lambda db: sessions.token_of(db, visitor, expires_at - TOKEN_REUSED_FOR)
        )
        if token is None:
            token = fresh = secrets.token_urlsafe(TOKEN_LENGTH)[:TOKEN_LENGTH]
            await self._database.write(
                lambda db: sessions.add(db, fresh, visitor, expires_at), visitor.user_id
            )
        self._owners[token] = visitor.user_id
        return token

    async def owner_of(self, token: str) -> int:
        """Says whom to count a request against. Only `visitor` says that the token still works.

        Unknown tokens are looked up one at a time, so that a flood of them delays no player.
        """
        if token not in self._owners:
            if self._waiting >= MOST_WAITING_TO_BE_RECOGNISED:
                raise AccessError(AccessFault.TOO_FAST)
            self._waiting += 1
            try:
                async with self._recognising:
                    self._owners[token] = (await self.visitor(token)).user_id
            finally:
                self._waiting -= 1
        return self._owners[token]

    async def visitor(self, token: str, game_id: int | None = None) -> Visitor:
        """Checks the token, and that it is good for the game, if one is given."""

        def check(db: Session) -> Visitor:
            visitor = sessions.visitor_with(db, token, self._clock())
            if visitor is None:
                raise AccessError(AccessFault.SESSION_OVER)
            if game_id is not None and not games.is_open_to(db, visitor, game_id):
                raise AccessError(AccessFault.NO_SUCH_GAME)
            return visitor

        return await self._database.read(check)

    async def note_visit(self, visitor: Visitor) -> bool:
        """Returns whether this is the player's first visit, on any device."""
        return await self._database.write(
            lambda db: sessions.note_visit(db, visitor.user_id), visitor.user_id
        )

    async def note_launch(self, game: Game, channel_id: int) -> None:
        """A launch takes no arguments, so the game that the player meant waits here."""
        expires_at = self._clock() + LAUNCH_LASTS
        await self._database.write(
            lambda db: sessions.save_launch(db, game.user_id, channel_id, game.id, expires_at),
            game.user_id,
        )

    async def note_match_launch(self, user_id: int) -> None:
        """With no game waiting, the Activity opens the match that its player is in."""
        await self._database.write(lambda db: sessions.clear_launch(db, user_id), user_id)

    async def take_launch(self, visitor: Visitor) -> int | None:
        def find(db: Session) -> int | None:
            now = self._clock()
            game_id = sessions.take_launch(db, visitor, now, until=now + TAKEN_LAUNCH_LASTS)
            return game_id if game_id and games.is_open_to(db, visitor, game_id) else None

        return await self._database.write(find, visitor.user_id)
