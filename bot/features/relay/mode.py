"""The relay as a way to play. It has no boards, so it only guards its pair and counts words."""

from collections.abc import Iterator

from bot.db.session import Session
from bot.engine.puzzles.pool import Puzzle
from bot.features.play.rules.game import OpenPuzzle
from bot.features.play.rules.requests import OpenPuzzleSearch
from bot.features.play.service.modes import Mode
from bot.features.relay.rules.relay import RELAY, RELAY_CHANNEL
from bot.features.relay.service.news import RelayNews
from bot.features.relay.store import relays
from bot.features.servers.store import servers
from bot.locales import _


class RelayMode(Mode):
    key = RELAY

    def __init__(self, news: RelayNews) -> None:
        self._news = news

    def open_puzzles(self, db: Session, search: OpenPuzzleSearch) -> Iterator[OpenPuzzle]:
        """Nobody can finish it alone, so the solver answers anyone, but only in private."""
        relay = relays.load(db, search.server_id) if search.server_id else None
        is_match = relay is not None and search.match(relay.word, relay.target)
        if relay and is_match and servers.settings(db, relay.server_id)[RELAY_CHANNEL]:
            pair = Puzzle((relay.word, relay.target))
            yield OpenPuzzle(RELAY, relay.run, relay.server_id, 0, pair, 0, is_unfinished=False)

    async def stats_line(self, server_id: int, user_id: int) -> str | None:
        part = await self._news.part_of(server_id, user_id)
        line = _("Relay: words played {words:,} · targets reached {targets:,}", **part._asdict())
        return line if part.words else None
