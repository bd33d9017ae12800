"""A board as its player sees it: plain data, translated, with only what they have earned.

Chat and the web page each draw it, and know nothing of the mode that it came from.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from bot.features.play.rules.coach import Mark
from bot.features.play.rules.game import Ladder, Status
from bot.features.play.rules.requests import GameRequest


class Markup(Protocol):
    """How a front end writes the values inside a sentence."""

    # A compact board has no standings, and gives a map as lines of text.
    is_compact: bool

    def word(self, word: str, language: str, is_linked: bool = False) -> str:
        """A word of the list, which may be linked to its definition."""

    def typed(self, text: str, language: str) -> str:
        """Any text that a player has typed."""

    def text(self, text: str) -> str:
        """A line of plain text, such as a word's meaning."""

    def name(self, text: str) -> str: ...
    def strong(self, text: str) -> str: ...
    def ladder(self, ladder: Sequence[str], language: str) -> str: ...
    def time(self, moment: int) -> str: ...


@dataclass(frozen=True, slots=True)
class Action:
    """Something to do next. Chat offers it if it has a `button_id`, and the web if a `request`."""

    label: str
    button_id: str | None = None
    request: GameRequest | None = None
    detail: str = ""
    is_primary: bool = False


@dataclass(frozen=True, slots=True)
class Figure:
    """A number to show large. A front end that cannot shows the `sentence`, if there is one."""

    value: int
    label: str
    sentence: str = ""


@dataclass(frozen=True, slots=True)
class TableRow:
    rank: int | None
    name: str
    score: str
    is_own: bool


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    rows: list[TableRow]
    footer: str


@dataclass(frozen=True, slots=True)
class OtherLadder:
    """Another player's ladder. One with a rude or a blocked word is not shown openly."""

    title: str
    words: Ladder
    is_sensitive: bool


@dataclass(frozen=True, slots=True)
class StepShare:
    """How many of the crowd took a step: in words, and as a fraction."""

    amount: str
    fraction: float


@dataclass(frozen=True, slots=True)
class CrowdView:
    """`caption` introduces `steps`, which has one for each step of the player's ladder, or none."""

    title: str
    caption: str
    steps: Sequence[StepShare] = ()
    findings: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class HintView:
    """`position` is that of the letter to change. `letter` is set only once it is paid for."""

    text: str
    position: int | None
    letter: str | None


@dataclass(slots=True)
class Playing:
    """The part of a board that can be played. `clues` are those of the coming rungs.

    `letters` has the letters to offer at each place of the current word, if the alphabet fits.
    """

    cost_of_giving_up: str
    has_hints: bool
    can_hint: bool
    can_finish: bool
    hint_cost: int | None
    day_ends_at: int | None
    closes_at: int | None
    refusal: str | None = None
    hint: HintView | None = None
    clues: Sequence[str] = ()
    why_no_clue: str | None = None
    letters: Sequence[str] = ()


@dataclass(slots=True)
class Finish:
    """The part of a board that is over. `verdict` says in a sentence what `heading` says in brief.

    A game that closed unfinished has no `summary` and no review, and its `verdict` says why.
    """

    heading: str
    verdict: str
    is_a_win: bool
    summary: str | None = None
    marks: Sequence[Mark] = ()
    lesson: str | None = None
    answer: Ladder | None = None
    meanings: Sequence[str] = ()
    next_puzzle_at: int | None = None
    can_share: bool = False

    def announce(self, text: str) -> None:
        """Replaces both the heading and the verdict."""
        self.heading = self.verdict = text


@dataclass(slots=True)
class SharedResult:
    """What Share posts. Everyone reads it, so write it `in_public`."""

    title: str
    date: str | None = None
    facts: list[str] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)


@dataclass(slots=True)
class BoardView:
    """It has `play` while the game can be played, and `finish` afterwards.

    `actions` follow from this result, and `next_games` lead away from it. `open_games` are the
    player's others that still count, and are offered during play too.
    """

    markup: Markup
    game_id: int
    version: int
    status: Status
    language: str
    ladder: Ladder
    target: str
    par: int
    hints: int
    is_stale: bool
    title: str
    date: str | None
    difficulty: str | None
    theme: str | None
    shared: SharedResult
    has_picture: bool = True
    play: Playing | None = None
    finish: Finish | None = None
    crowd: CrowdView | None = None
    notes: list[str] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    ladders: list[OtherLadder] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    next_games: list[Action] = field(default_factory=list)
    open_games: list[Action] = field(default_factory=list)

    @property
    def steps(self) -> int:
        return len(self.ladder) - 1

    @property
    def is_finished(self) -> bool:
        """Whether it was solved or given up. A game that closed before that is not."""
        return self.status is not Status.PLAYING


@dataclass(slots=True)
class HomeChoices:
    """The games that the web board's home offers. Each mode adds its own."""

    today: list[Action] = field(default_factory=list)
    open_games: list[Action] = field(default_factory=list)
    practice: list[Action] = field(default_factory=list)
