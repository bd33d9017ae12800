"""Who asks for a game, and for which."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.words import ENGLISH
from bot.features.servers.rules.members import Player


@dataclass(frozen=True, slots=True)
class Visitor:
    """One player in one server, or in none. Their Share goes to `channel_id`, if it is set.

    `has_daily` is false in a server that the bot has not joined. `language` is that of their
    Discord, if the bot speaks it.
    """

    user_id: int
    name: str
    server_id: int | None
    channel_id: int | None
    has_daily: bool
    language: str | None = None
    server_language: str = ENGLISH

    @property
    def public_language(self) -> str:
        return self.server_language if self.has_daily else self.language or ENGLISH

    @property
    def player(self) -> Player | None:
        if self.server_id and self.has_daily:
            return Player(self.server_id, self.user_id, self.name)
        return None


@dataclass(frozen=True, slots=True)
class GameRequest:
    """Asks for a game. `mode` is one of a mode's `requests`, and says which other fields count."""

    mode: str
    game: int = 0
    number: int = 0
    length: int | None = None
    par: int | None = None
    start: str = ""
    end: str = ""


class OpenPuzzleSearch(NamedTuple):
    """Asks for the open puzzles of a server and of a user, whose start and end `match`."""

    server_id: int | None
    user_id: int
    now: int
    match: Callable[[str, str], bool] = lambda start, end: True
