"""Keeping a browser signed in. Its cookie opens no game, but is exchanged for a day's session."""

from cachetools import LRUCache

from bot.db.session import Session
from bot.features.play.rules.requests import Visitor
from bot.features.webboard.rules import (
    SESSION_LASTS,
    SIGN_IN_LASTS,
    TOKEN_REUSED_FOR,
    AccessError,
    AccessFault,
    Browser,
)
from bot.features.webboard.service.members import MemberService
from bot.features.webboard.service.sessions import TOKENS_REMEMBERED, SessionService
from bot.features.webboard.service.tokens import Tokens, new_key
from bot.features.webboard.store import browsers, games, members, sessions
from bot.runtime.context import Runtime


class BrowserService:
    def __init__(self, runtime: Runtime, sessions: SessionService, members: MemberService) -> None:
        self.cookies = Tokens("browser")
        self._database = runtime.database
        self._clock = runtime.clock
        self._sessions = sessions
        self._members = members
        self._signed_out: LRUCache[str, bool] = LRUCache(TOKENS_REMEMBERED)

    async def with_cookie(self, cookie: str) -> Browser | None:
        key = self.cookies.key_in(cookie)
        if key is None or key in self._signed_out:
            return None
        browser = await self._database.read(lambda db: browsers.load(db, key, self._clock()))
        if browser is None:
            self._signed_out[key] = True
        return browser

    async def sign_in(self, visitor: Visitor, token: str, before: Browser | None) -> str:
        """Signs the browser in as the link's visitor, and returns its cookie."""
        key, own = self._sessions.key_in(token), None
        if before and before.user_id == visitor.user_id:
            own = before
        browser = Browser(
            own.key if own else new_key(),
            visitor.user_id,
            visitor.name,
            own.server_id if own and not visitor.player else visitor.server_id or 0,
            visitor.language or (own.language if own else None),
        )

        def save(db: Session) -> None:
            if sessions.load(db, key, self._clock()) is None:  # It has just been ended.
                raise AccessError(AccessFault.SESSION_OVER)
            if before and not own:
                browsers.sign_out(db, before)
            browsers.save(db, browser, self._clock() + SIGN_IN_LASTS)
            sessions.use_in_browser(db, key, browser.key)

        await self._database.write(save, visitor.user_id, (before or browser).user_id)
        return self.cookies.of(browser.key)

    async def resume(self, browser: Browser, server_id: int | None, game_id: int | None) -> str:
        """Returns a session's token: for that server, or that game's, or else the last one used."""
        visitor, now = await self._visitor(browser, server_id, game_id), self._clock()

        def begin(db: Session) -> str:
            if browsers.load(db, browser.key, now) is None:  # It has just been signed out.
                raise AccessError(AccessFault.SESSION_OVER)
            player = visitor.player
            moved = browser._replace(server_id=player.server_id) if player else browser
            browsers.save(db, moved, now + SIGN_IN_LASTS)
            key = sessions.key_for(db, visitor, now + SESSION_LASTS - TOKEN_REUSED_FOR, browser.key)
            if key is None:
                sessions.add(db, key := new_key(), visitor, now + SESSION_LASTS)
                sessions.use_in_browser(db, key, browser.key)
            return key

        return self._sessions.tokens.of(await self._database.write(begin, browser.user_id))

    async def sign_out(self, user_id: int, token: str, browser: Browser | None) -> None:
        def end(db: Session) -> None:
            if key := self._sessions.tokens.key_in(token):
                sessions.end(db, key)
            if browser:
                browsers.sign_out(db, browser)

        await self._database.write(end, user_id, browser.user_id if browser else user_id)

    async def _visitor(self, browser: Browser, chosen: int | None, game_id: int | None) -> Visitor:
        user_id = browser.user_id
        of_game = await self._database.read(lambda db: games.server_of(db, user_id, game_id or 0))
        # A game from a DM, or from a server without the bot, opens only in its own place.
        if of_game == 0 or (of_game and not await self._members.has_bot(of_game)):
            return Visitor(user_id, browser.name, of_game or None, None, False, browser.language)

        def likeliest_first(db: Session) -> list[int]:
            favoured = of_game, browser.server_id
            return sorted(
                members.servers_of(db, user_id),
                key=lambda each: [each != other for other in favoured],
            )

        for server_id in await self._database.read(likeliest_first):
            if chosen in (None, server_id):
                name, _checked_at, channel_id = await self._members.current(user_id, server_id)
                if name:
                    return Visitor(
                        user_id, name, server_id, channel_id or None, True, browser.language
                    )
        if chosen:
            raise AccessError(AccessFault.NOT_A_MEMBER)
        return Visitor(user_id, browser.name, None, None, False, browser.language)
