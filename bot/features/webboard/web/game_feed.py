"""What a socket tells a page of its game's version and closing, and of the other climbers."""

from contextlib import AbstractContextManager

from bot.features.play.rules.requests import Visitor
from bot.features.play.service.games import GameAction, GameService
from bot.features.webboard.service.live import GameWatcher, LiveService
from bot.features.webboard.web.access import Number
from bot.features.webboard.web.socket import Feed, Hello
from bot.features.webboard.web.views import Json
from bot.features.webboard.web.wording import climber_line


class GameHello(Hello):
    game: Number

    @property
    def game_id(self) -> int:
        return self.game


class GameFeed(Feed[GameHello, GameWatcher]):
    hello = GameHello
    rooms: LiveService

    def __init__(self, games: GameService, live: LiveService) -> None:
        self.rooms = live
        self._games = games

    async def open(self, visitor: Visitor, hello: GameHello) -> AbstractContextManager[GameWatcher]:
        action = GameAction(hello.game, visitor.user_id, visitor.server_id)
        return self.rooms.watching(await self._games.game(action))

    def news(self, watcher: GameWatcher) -> Json:
        others = [
            {
                "name": each.name,
                "steps": each.steps,
                "status": each.status,
                "text": climber_line(each),
            }
            for each in watcher.others or ()
        ]
        return {
            "version": watcher.game.version,
            "is_playable": self.rooms.is_playable(watcher),
            "is_voided": watcher.game.is_voided,
            "is_shared": watcher.game.is_shared,
            "others": others,
        }
