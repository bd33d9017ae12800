"""One player's climb, and what a guess does to it."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from bot.core.calendar import Day
from bot.engine.puzzles import Puzzle
from bot.engine.tokens import split_words
from bot.engine.words import differences, split_at_change
from bot.errors import InputError, UsageError

MAX_STEPS = 50

Ladder = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Player:
    server_id: int
    user_id: int
    name: str


@dataclass(frozen=True, slots=True)
class Daily:
    """A published puzzle. `word_set` names the words that it accepts, for good."""

    server_id: int
    day: Day
    puzzle_id: int
    puzzle: Puzzle
    word_set: str


class Status(StrEnum):
    PLAYING = "playing"
    SOLVED = "solved"
    GAVE_UP = "gave up"


class Mode(StrEnum):
    """Only the daily is ranked."""

    DAILY = "daily"
    ARCHIVE = "archive"
    PRACTICE = "practice"
    DUEL = "duel"


@dataclass(frozen=True, slots=True)
class Hint:
    """The way on from `word`. Stage 1 shows which letter to change, and stage 2 `next_word`."""

    word: str
    next_word: str
    stage: int

    @property
    def position(self) -> int:
        return len(split_at_change(self.word, self.next_word)[0])


@dataclass(frozen=True, slots=True)
class Game:
    """`ladder` begins with the start word, and `version` grows with every move or hint.

    `daily` is set where the puzzle was one, so in the archive too.
    """

    id: int
    user_id: int
    mode: Mode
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

    @property
    def steps(self) -> int:
        return len(self.ladder) - 1

    @property
    def hints(self) -> int:
        return sum(hint.stage for hint in self.hints_taken)

    @property
    def hint(self) -> Hint | None:
        """What the player has already paid to know, where they now stand."""
        return next((hint for hint in self.hints_taken if hint.word == self.ladder[-1]), None)

    @property
    def ranked_in(self) -> Daily | None:
        return self.daily if self.mode is Mode.DAILY else None

    @property
    def is_shareable(self) -> bool:
        """A duel's result is posted anyway."""
        is_over = self.status is not Status.PLAYING
        return is_over and not (self.is_shared or self.is_voided or self.mode is Mode.DUEL)

    @property
    def has_hints(self) -> bool:
        return self.mode is not Mode.DUEL

    def is_playable(self, now: int) -> bool:
        return self.status is Status.PLAYING and (self.closes_at is None or now < self.closes_at)


def check_sharing(game: Game, place: int | None) -> None:
    if game.is_voided:
        raise InputError("An admin has voided that result.")
    if not game.is_shareable:
        raise InputError("A result can be shared once, after the finish.")
    if game.daily and game.daily.server_id != place:
        raise InputError("Share it in the server whose puzzle it is.")


class Fault(Enum):
    WRONG_LENGTH = auto()
    NOT_A_WORD = auto()
    ALREADY_PLAYED = auto()
    NOT_ONE_STEP = auto()
    TOO_MANY_STEPS = auto()


@dataclass(frozen=True, slots=True)
class Mistake:
    """The `position`th word typed, counting from 1, could not follow `previous`."""

    position: int
    word: str
    previous: str
    fault: Fault

    @property
    def is_listed_word(self) -> bool:
        return self.fault not in (Fault.WRONG_LENGTH, Fault.NOT_A_WORD)


@dataclass(frozen=True, slots=True)
class Turn:
    ladder: Ladder
    added: int = 0
    mistake: Mistake | None = None


def parse_guess(text: str) -> list[str]:
    """
    >>> parse_guess("1. ||Cord||\\n2. `card` > WARD")
    ['cord', 'card', 'ward']
    >>> parse_guess("1.cord-card/ward…to warm")
    ['cord', 'card', 'ward', 'warm']
    """
    words = [
        word
        for word in split_words(re.sub(r"[-–—/\\.…+)]", " ", text))
        if not word.isdigit() and word != "to"
    ]
    if not words:
        raise UsageError("I need at least one word.")
    return words


def play(ladder: Ladder, target: str, words: Sequence[str], accepted: Container[str]) -> Turn:
    """Adds `words` up to the first bad one, or the target.

    Words that retype the ladder are passed over. Where the retyped ladder goes another way, it
    replaces the rest, as Undo would have allowed; but only if its first new step is good.
    """
    kept, retyped = _retyped(ladder, words)
    if retyped == len(words):
        if kept == len(ladder):
            return Turn(ladder)
        return Turn(ladder, 0, Mistake(retyped, words[-1], ladder[-1], Fault.ALREADY_PLAYED))
    turn = _extend(ladder[:kept], target, words, retyped, accepted)
    if turn.added or kept == len(ladder):
        return turn
    from_the_tip = _extend(ladder, target, words, retyped, accepted)
    return from_the_tip if from_the_tip.added else Turn(ladder, 0, turn.mistake)


def _retyped(ladder: Ladder, words: Sequence[str]) -> tuple[int, int]:
    """How much of the ladder `words` build on, and how many of them only repeat it."""
    if words[0] not in ladder:
        return len(ladder), 0
    kept, retyped = ladder.index(words[0]), 0
    while kept < len(ladder) and retyped < len(words) and ladder[kept] == words[retyped]:
        kept, retyped = kept + 1, retyped + 1
    return kept, retyped


def _extend(
    ladder: Ladder, target: str, words: Sequence[str], skip: int, accepted: Container[str]
) -> Turn:
    before = len(ladder)
    for position, word in enumerate(words[skip:], start=skip + 1):
        if fault := _fault(ladder, word, accepted):
            return Turn(ladder, len(ladder) - before, Mistake(position, word, ladder[-1], fault))
        ladder = (*ladder, word)
        if word == target:
            break
    return Turn(ladder, len(ladder) - before)


def _fault(ladder: Ladder, word: str, accepted: Container[str]) -> Fault | None:
    if len(word) != len(ladder[0]):
        return Fault.WRONG_LENGTH
    if word not in accepted:
        return Fault.NOT_A_WORD
    if word in ladder:
        return Fault.ALREADY_PLAYED
    if differences(ladder[-1], word) != 1:
        return Fault.NOT_ONE_STEP
    return Fault.TOO_MANY_STEPS if len(ladder) > MAX_STEPS else None
