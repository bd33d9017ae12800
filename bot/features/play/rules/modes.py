"""The rules that differ between ways to play. `service/modes.py` adds what needs the database."""

from typing import ClassVar

# The keys of play's own modes.
DAILY, ARCHIVE, PRACTICE = "daily", "archive", "practice"

_BY_KEY: dict[str, type["ModeRules"]] = {}


class ModeRules:
    """The usual rules. A mode overrides those that differ, and a game holds its mode's class."""

    key: ClassVar[str]  # It is stored with each game, so it must never change.
    is_ranked = False
    is_replayable = False
    # Its games belong to no server, unless their puzzle does, and can be played in any.
    is_global = False
    # A guess that it refuses is not tried in the player's other open games.
    keeps_guesses = False
    is_shareable = True
    has_hints = True
    has_hunt = True
    has_stars = True
    # Its finish shows a ladder at par, and a better word than a slip.
    shows_answer = True
    shows_other_players = True
    shows_banned_players = False

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "key" in vars(cls):
            _BY_KEY[cls.key] = cls

    @classmethod
    def name(cls, number: int, has_clues: bool) -> str:
        """What players call such a game. `number` is that of its daily, if it is of one."""
        raise NotImplementedError


def mode_with(key: str) -> type[ModeRules]:
    return _BY_KEY[key]
