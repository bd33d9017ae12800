"""What a socket tells a page of its game's version and closing, and of the other climbers."""

from contextlib import AbstractContextManager
from functools import lru_cache

from bot.features.play.rules.requests import Visitor
from bot.features.webboard.rules import Climber
from bot.features.webboard.service.live import GameWatcher, LiveService
from bot.features.webboard.web.access import Number
from bot.features.webboard.web.socket import Feed, Hello
from bot.features.webboard.web.views import Json
from bot.features.webboard.web.wording import climber_line
from bot.locales import language

CLIMBERS_REMEMBERED = 4000


class GameHello(Hello):
    game: Number

    @property
    def game_id(self) -> int:
        return self.game


class GameFeed(Feed[GameHello, GameWatcher]):
    hello = GameHello
    rooms: LiveService

    def __init__(self, live: LiveService) -> None:
        self.rooms = live

    async def open(self, visitor: Visitor, hello: GameHello) -> AbstractContextManager[GameWatcher]:
        return self.rooms.watching(*await self.rooms.first_news(hello.game))

    def news(self, watcher: GameWatcher) -> Json:
        readers_language = language()
        return {
            "version": watcher.game.version,
            "is_playable": self.rooms.is_playable(watcher),
            "is_voided": watcher.game.is_voided,
            "is_shared": watcher.game.is_shared,
            "others": [_described(each, readers_language) for each in watcher.others or ()],
        }


@lru_cache(CLIMBERS_REMEMBERED)
def _described(climber: Climber, _language: str) -> Json:
    """Everyone on a puzzle is told of the same climbers, most of whom have not moved."""
    return {
        "name": climber.name,
        "steps": climber.steps,
        "status": climber.status,
        "text": climber_line(climber),
    }
