"""What a guess does to a ladder."""

import re
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from bot.engine.tokens import cased_for, plain_text, split_words
from bot.engine.words import differences
from bot.features.play.rules.errors import EmptyGuessError
from bot.features.play.rules.game import NOT_BEGUN, Daily, Game, Ladder
from bot.runtime.clock import HOUR

MAX_STEPS = 50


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


class Guess(NamedTuple):
    text: str
    words: list[str]

    @classmethod
    def of(cls, text: str) -> "Guess":
        return cls(text, parse_guess(text))

    def read_in(self, language: str) -> list[str]:
        cased = cased_for(language, self.text)
        return self.words if cased == self.text else parse_guess(cased)


def parse_guess(text: str) -> list[str]:
    """
    >>> parse_guess("1. ||Cord||\\n2. `card` > WARD")
    ['cord', 'card', 'ward']
    >>> parse_guess("1.cord-card/ward…to warm")
    ['cord', 'card', 'ward', 'warm']
    """
    words = [
        word
        for word in split_words(re.sub(r"[-–—/.…+)]", " ", plain_text(text.replace("\\", " "))))
        if not word.isdigit() and word != "to"
    ]
    if not words:
        raise EmptyGuessError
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


def game_for_guess(games: Sequence[Game], turn_in: Callable[[Game], Turn]) -> Game:
    """Picks the first game, unless it refuses the guess and just one of the others fits it."""
    first, *others = games
    if not others or first.mode.keeps_guesses:
        return first
    if not (refusal := turn_in(first)).mistake or refusal.added:
        return first
    turns = [(game, turn_in(game)) for game in others]
    fitting = [game for game, turn in turns if turn.added]
    if not fitting and refusal.mistake.fault is Fault.WRONG_LENGTH:
        # A mere typo must not begin a game.
        begun = [game for game in others if game.id != NOT_BEGUN]
        fitting = [game for game in begun if len(game.puzzle.start) == len(refusal.mistake.word)]
    return fitting[0] if len(fitting) == 1 else first


def with_daily_first(
    games: list[Game], today: Daily, now: int, turn_in: Callable[[Game], Turn]
) -> list[Game]:
    """Puts today's daily before a game left on an earlier day, if the guess fits it as well."""
    first, daily = games[0], next((g for g in games if g.puzzle_id == today.puzzle_id), None)
    was_left = first.opened_at < min(today.day.starts_at, now - HOUR)
    if daily and was_left and turn_in(daily).added >= max(1, turn_in(first).added):
        return [daily, *(game for game in games if game is not daily)]
    return games


def _retyped(ladder: Ladder, words: Sequence[str]) -> tuple[int, int]:
    """Counts the ladder's words that are kept, and the typed words that only repeat them."""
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
