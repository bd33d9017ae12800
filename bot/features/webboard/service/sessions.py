"""Giving out tokens, and telling whose a token is."""

from typing import Protocol

from cachetools import LRUCache, TTLCache

from bot.db.database import RECONNECTED
from bot.db.session import Session
from bot.features.play.rules.game import Game
from bot.features.play.rules.requests import Visitor
from bot.features.webboard.rules import (
    LAUNCH_LASTS,
    SESSION_LASTS,
    TAKEN_LAUNCH_LASTS,
    TOKEN_REUSED_FOR,
    AccessError,
    AccessFault,
    Membership,
    WebSession,
)
from bot.features.webboard.service.members import MemberService
from bot.features.webboard.service.tokens import Tokens, new_key
from bot.features.webboard.store import games, members, sessions
from bot.runtime.context import Runtime
from bot.runtime.stored_data import SERVER_DELETED

TOKENS_REMEMBERED = 50_000
# An open board's socket checks its session at least every 30 seconds, so its moves never have to.
SECONDS_A_CHECK_HOLDS = 35


class Matches(Protocol):
    """Finds matches. A match is several games that one page plays in turn.

    A feature above this one runs them, and gives the page their routes.
    """

    async def of_game(self, game: Game) -> int | None:
        """The ID of the match that the game is part of."""

    async def under_way(self, visitor: Visitor) -> int | None:
        """The ID of the match that the visitor is playing in their channel."""

    async def joined_by(self, visitor: Visitor) -> dict[int, str]:
        """The title of each match that the visitor is playing in their server, by its ID."""


def _no_checks() -> TTLCache[tuple[str, int | None], WebSession]:
    return TTLCache(TOKENS_REMEMBERED, SECONDS_A_CHECK_HOLDS)


class SessionService:
    def __init__(self, runtime: Runtime, members: MemberService) -> None:
        self.tokens = Tokens("session")
        self._database = runtime.database
        self._clock = runtime.clock
        self._members = members
        # The user of each session that has been looked up, or None if it is over.
        self._owners: LRUCache[str, int | None] = LRUCache(TOKENS_REMEMBERED)
        self._checked = _no_checks()
        endings = sessions.SESSIONS_ENDED, sessions.SESSION_REMOVED, SERVER_DELETED
        for topic in (*endings, RECONNECTED):
            self._database.listen(topic, self._forget_checks)

    async def token_for(self, visitor: Visitor) -> str:
        """Discord must just have said that the visitor is there, as it does in a command."""
        now, user_id = self._clock(), visitor.user_id
        expires_at = now + SESSION_LASTS

        def add(db: Session) -> str:
            sessions.add(db, key := new_key(), visitor, expires_at)
            if player := visitor.player:
                membership = Membership(player.name, now, visitor.channel_id or 0)
                members.save(db, user_id, player.server_id, membership)
            return key

        recent = await self._database.read(
            lambda db: sessions.key_for(db, visitor, expires_at - TOKEN_REUSED_FOR)
        )
        return self.tokens.of(recent or await self._database.write(add, user_id))

    def key_in(self, token: str) -> str:
        if (key := self.tokens.key_in(token)) is None:
            raise AccessError(AccessFault.SESSION_OVER)
        return key

    async def owner_of(self, token: str) -> int:
        """Says whom to count a request against. Only `visitor` says that the token still works.

        A forged token costs no query, and a dead one only its first, so neither delays a player.
        """
        if (key := self.key_in(token)) not in self._owners:
            found = await self._database.read(lambda db: sessions.load(db, key, self._clock()))
            self._owners[key] = found.visitor.user_id if found else None
        if (user_id := self._owners[key]) is None:
            raise AccessError(AccessFault.SESSION_OVER)
        return user_id

    async def visitor(self, token: str, game_id: int | None = None) -> Visitor:
        """Checks the token, that its user is still in its server, and that any game is theirs."""
        checked = self._checked  # It is replaced if a session ends during this check.
        checked.pop((token, game_id), None)
        visitor, expires_at = await self._check(self.key_in(token), game_id)
        if game_id is not None:
            trusted_until = min(expires_at, self._clock() + SECONDS_A_CHECK_HOLDS)
            checked[token, game_id] = WebSession(visitor, trusted_until)
        return visitor

    def lately_checked(self, token: str, game_id: int | None) -> Visitor | None:
        """What `visitor` last returned, if that was recent and no session has ended since."""
        found = self._checked.get((token, game_id))
        return found.visitor if found and self._clock() < found.expires_at else None

    def _forget_checks(self, _subject: int) -> None:
        self._checked = _no_checks()

    async def _check(self, key: str, game_id: int | None) -> WebSession:
        now = self._clock()

        def read(db: Session) -> tuple[WebSession, bool] | None:
            if (session := sessions.load(db, key, now)) is None:
                return None
            visitor = session.visitor
            if game_id is not None and not games.is_open_to(db, visitor, game_id):
                raise AccessError(AccessFault.NO_SUCH_GAME)
            membership = members.load(db, visitor.user_id, visitor.server_id or 0)
            return session, membership.is_trusted(now)

        if found := await self._database.read(read):
            session, is_known_member = found
            user_id, server_id = session.visitor.user_id, session.visitor.server_id
            if is_known_member or server_id is None:
                return session
            if not await self._members.has_left(user_id, server_id):
                return session
        self._owners[key] = None
        self._checked = _no_checks()  # No earlier check of this session may be trusted now.
        raise AccessError(AccessFault.SESSION_OVER)

    async def end_everywhere(self, user_id: int) -> None:
        await self._database.write(lambda db: sessions.end_everywhere(db, user_id), user_id)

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
