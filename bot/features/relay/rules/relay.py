"""A relay, and what a turn does to it."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from bot.engine.tokens import split_words
from bot.engine.words import differences, is_plain_word
from bot.features.play.rules.game import Ladder
from bot.features.servers.rules.members import Player
from bot.features.servers.rules.settings import Setting
from bot.runtime.clock import HOUR

RELAY = "relay"
RELAY_CHANNEL = Setting[int | None]("relay_id", int, None)

SPARE_STEPS = 15  # A run begins with these, and at most this many carry over to the next target.
FIRST_ALLOWANCE, TARGETS_PER_LOST_STEP = 6, 10
FEW_STEPS = 3
SITS_OUT_FOR = HOUR  # Of silence in the relay.
SECONDS_AT_ONCE = 2  # A turn this soon after another was typed without seeing it.
LONGEST_TURN = 200  # In characters. A server's own emoji takes up to 56.
MOST_LETTERS_OFF = 2  # A word that is further from the current one is talk.
WORDS_KEPT = 1000  # Of each run, for its picture.

_EMOTICON = re.compile(r"(?<!\S)(?:[:;=]-?[dpo3]|<3+|xd+)(?!\S)", re.IGNORECASE)


class Verdict(StrEnum):
    STEP = "step"
    TARGET = "target"
    NO_CLOSER = "no-closer"
    SAME_PLAYER = "same-player"
    SITTING_OUT = "sitting-out"
    TOO_LATE = "too-late"
    NOT_ONE_STEP = "not-one-step"
    NOT_A_WORD = "not-a-word"
    RUDE = "rude"
    USED = "used"
    DEAD_END = "dead-end"

    @property
    def is_accepted(self) -> bool:
        return self in (Verdict.STEP, Verdict.TARGET, Verdict.NO_CLOSER)


class News(StrEnum):
    """A reason for the bot to state the current word."""

    RUN_ENDED = "run-ended"
    NEW_RUN = "new-run"
    OPENED = "opened"
    NEW_PAIR = "new-pair"
    TARGET = "target"
    RECORD = "record"
    FEW_STEPS = "few-steps"
    BACK = "back"
    RESTATED = "restated"


class Pair(NamedTuple):
    start: str
    target: str
    par: int
    language: str


class Turn(NamedTuple):
    """`id` is Discord's for the message or the command, which orders turns."""

    id: int
    player: Player
    text: str
    sent_at: int


@dataclass(frozen=True, slots=True)
class Relay:
    """`words` and `targets` count this run's, and the `last` ones those of the run before.

    `record` is the most targets of any earlier run. `statement` is the ID of the bot's latest
    message with the current word, or 0 if it has sent none since the last turn.
    """

    server_id: int
    channel_id: int
    leg: Ladder = ("",)
    target: str = ""
    language: str = ""
    par: int = 0
    version: int = 0
    run: int = 0
    steps_left: int = 0
    words: int = 0
    targets: int = 0
    record: int = 0
    last_words: int = 0
    last_targets: int = 0
    last_player_id: int | None = None
    last_turn: int = 0
    last_turn_at: int = 0
    statement: int = 0
    news: frozenset[News] = frozenset()

    @property
    def word(self) -> str:
        return self.leg[-1]

    def with_news(self, *news: News) -> "Relay":
        return replace(self, news=self.news.union(news))

    def with_pair(self, pair: Pair) -> "Relay":
        """Sets the next target, with the steps that it brings."""
        allowance = FIRST_ALLOWANCE - self.targets // TARGETS_PER_LOST_STEP
        steps = max(pair.par, min(self.steps_left, SPARE_STEPS) + pair.par + allowance)
        return replace(
            self,
            leg=(pair.start,),
            target=pair.target,
            language=pair.language,
            par=pair.par,
            steps_left=steps,
            news=self.news - {News.FEW_STEPS},
        )

    def next_run(self, pair: Pair) -> "Relay":
        fresh = replace(
            self,
            run=self.run + 1,
            steps_left=SPARE_STEPS,
            words=0,
            targets=0,
            record=max(self.record, self.targets),
            last_words=self.words,
            last_targets=self.targets,
            last_player_id=None,
            news=frozenset([News.NEW_RUN, *([News.RUN_ENDED] if self.words else [])]),
        )
        return fresh.with_pair(pair)

    def after_step(self, word: str, turn: Turn) -> "Relay":
        """The caller follows a target with `with_pair`, and the last step with `next_run`."""
        relay = replace(
            self,
            leg=(*self.leg, word),
            steps_left=self.steps_left - 1,
            words=self.words + 1,
            targets=self.targets + (word == self.target),
            last_player_id=turn.player.user_id,
            last_turn=turn.id,
            last_turn_at=turn.sent_at,
            statement=0,
        )
        if word != self.target:
            return relay.with_news(News.FEW_STEPS) if relay.steps_left == FEW_STEPS else relay
        is_record = self.targets == self.record > 0
        return relay.with_news(News.TARGET, *([News.RECORD] if is_record else []))

    def has_been_silent(self, now: int) -> bool:
        return now - self.last_turn_at >= SITS_OUT_FOR


def single_word(text: str) -> str | None:
    """Returns the word of a message that is one word, or None for any other.

    >>> single_word("**Cord!**"), single_word("cord, I think"), single_word("cord :D")
    ('cord', None, 'cord')
    """
    words = split_words(_EMOTICON.sub("", text)) if len(text) <= LONGEST_TURN else []
    return words[0] if len(words) == 1 and is_plain_word(words[0]) else None


def turn_refusal(
    relay: Relay, word: str, turn: Turn, word_before: str | None, is_out: bool
) -> Verdict | None:
    """Applies the rules that need no word list. `word_before` is the one before the current."""
    is_at_once = turn.sent_at - relay.last_turn_at < SECONDS_AT_ONCE
    follows_old_word = word_before is not None and differences(word_before, word) == 1
    if turn.player.user_id == relay.last_player_id:
        return Verdict.SAME_PLAYER
    if turn.id < relay.last_turn or (is_at_once and follows_old_word):
        return Verdict.TOO_LATE
    if is_out and not relay.has_been_silent(turn.sent_at):
        return Verdict.SITTING_OUT
    return None
