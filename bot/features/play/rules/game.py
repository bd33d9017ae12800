"""One player's game of one puzzle, and the points that it earns."""

from dataclasses import dataclass
from enum import StrEnum

from bot.engine.puzzles.pool import Puzzle
from bot.engine.words import differences, split_at_change
from bot.features.play.rules.errors import PlayError, PlayFault
from bot.features.play.rules.modes import ModeRules
from bot.features.play.rules.trail import Trail
from bot.features.servers.rules.calendar import Day

LONGEST_TITLE = 60
POINTS_AT_PAR = 10
COST_OF_EXTRA_STEP = 2
COST_OF_HINT = 1
# What one player can pile up. Each replay counts as a game of its puzzle.
MOST_PRACTICE_GAMES, MOST_GAMES_OF_A_PUZZLE, MOST_HINTS = 1000, 200, 100
NOT_BEGUN = 0  # The ID of a game that is not stored yet.

Ladder = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Daily:
    """A published puzzle. `word_set` identifies the words that it accepts, which never change."""

    server_id: int
    day: Day
    puzzle_id: int
    puzzle: Puzzle
    word_set: str
    title: str = ""


class Status(StrEnum):
    PLAYING = "playing"
    SOLVED = "solved"
    GAVE_UP = "gave up"


@dataclass(frozen=True, slots=True)
class Hint:
    """The next step from `word`. Stage 1 shows which letter to change, and stage 2 `next_word`."""

    word: str
    next_word: str
    stage: int

    @property
    def position(self) -> int:
        return len(split_at_change(self.word, self.next_word)[0])

    def is_last_for(self, ladder: Ladder) -> bool:
        """Whether nothing is left to tell. A hint that leads back has no second stage."""
        return self.stage == 2 or self.next_word in ladder


@dataclass(frozen=True, slots=True)
class Game:
    """`ladder` begins with the start word, and `version` grows with every move or hint.

    `daily` is set whenever the puzzle was a daily, so archive games have it too. `server_id`
    is the server that the puzzle was drawn for, if any. A game begun in format 1 has no `trail`.
    """

    id: int
    user_id: int
    mode: type[ModeRules]
    puzzle_id: int
    puzzle: Puzzle
    word_set: str
    ladder: Ladder
    daily: Daily | None = None
    closes_at: int | None = None
    status: Status = Status.PLAYING
    hints_taken: tuple[Hint, ...] = ()
    version: int = 0
    is_shared: bool = False
    is_voided: bool = False
    server_id: int | None = None
    trail: Trail | None = None
    has_clues: bool = False
    opened_at: int = 0

    @property
    def name(self) -> str:
        return self.mode.name(self.daily.day.number if self.daily else 0, self.has_clues)

    @property
    def steps(self) -> int:
        return len(self.ladder) - 1

    @property
    def owner_id(self) -> int:
        """Its server, or its player if it has none."""
        return self.server_id or self.user_id

    @property
    def language(self) -> str:
        return self.puzzle.language

    @property
    def over_par(self) -> int:
        """It is never negative, though a quiet word can beat a chosen pair's par."""
        return max(0, self.steps - self.puzzle.par)

    @property
    def is_at_par(self) -> bool:
        return self.status is Status.SOLVED and not self.over_par

    @property
    def shows_answer(self) -> bool:
        """Whether its finish shows a ladder at par."""
        return self.mode.shows_answer and self.status is not Status.PLAYING and not self.is_at_par

    @property
    def hints(self) -> int:
        return sum(hint.stage for hint in self.hints_taken)

    @property
    def hint(self) -> Hint | None:
        """The hint that the player has already bought for their current word, if any."""
        return next((hint for hint in self.hints_taken if hint.word == self.ladder[-1]), None)

    @property
    def is_clean(self) -> bool:
        """Whether it was solved at par, with no hint and no undo."""
        return self.is_at_par and self.trail is not None and not any(map(any, self.trail))

    @property
    def has_star(self) -> bool:
        return self.is_clean and not self.is_voided and self.mode.has_stars

    @property
    def ranked_in(self) -> Daily | None:
        return self.daily if self.mode.is_ranked else None

    @property
    def is_shareable(self) -> bool:
        """Whether the result can be shared now."""
        has_result = self.status is not Status.PLAYING and self.mode.is_shareable
        return has_result and not (self.is_shared or self.is_voided)

    @property
    def shows_other_players(self) -> bool:
        return self.server_id is not None and self.mode.shows_other_players

    @property
    def is_global(self) -> bool:
        """Whether it belongs to no server, and can be played in any."""
        return self.server_id is None and self.mode.is_global

    @property
    def is_one_step_away(self) -> bool:
        return differences(self.ladder[-1], self.puzzle.end) == 1

    @property
    def state(self) -> tuple[int, int | None, bool, bool]:
        """The values to compare, to tell whether a board of this game is out of date."""
        return self.version, self.closes_at, self.is_voided, self.is_shared

    def is_playable(self, now: int) -> bool:
        return self.status is Status.PLAYING and (self.closes_at is None or now < self.closes_at)


def check_sharing(game: Game, server_id: int | None) -> None:
    if game.is_voided:
        raise PlayError(PlayFault.VOIDED)
    if not game.is_shareable:
        raise PlayError(PlayFault.NOT_SHAREABLE)
    if game.daily and game.daily.server_id != server_id:
        raise PlayError(PlayFault.OTHER_SERVERS_PUZZLE)


def points(game: Game) -> int:
    if game.status is not Status.SOLVED:
        return 0
    return max(1, POINTS_AT_PAR - COST_OF_EXTRA_STEP * game.over_par - COST_OF_HINT * game.hints)


@dataclass(frozen=True, slots=True)
class OpenPuzzle:
    """A puzzle that people are playing, which neither the solver nor a new game may give away.

    `id` is what its mode knows it by, such as a daily's number. `is_unfinished` is about the person
    asking. `is_current` is false for a daily in its last hour, which can no longer be begun.
    """

    mode: str
    id: int
    server_id: int | None
    puzzle_id: int
    puzzle: Puzzle
    closes_at: int
    is_unfinished: bool
    is_current: bool = True
