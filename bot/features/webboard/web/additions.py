"""What other features add to the page. Every text is plain, and the page shows it as it is."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from bot.features.play.service.boards import Board

Opener = Callable[[int, int | None, str], Awaitable[Board]]


@dataclass(frozen=True, slots=True)
class Figure:
    """A number that the finish shows large."""

    value: int
    label: str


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
    title: str
    words: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Choice:
    """Something to play next. `request` is the body of the request that opens it."""

    label: str
    detail: str
    request: dict[str, object]


@dataclass(slots=True)
class PageAdditions:
    """A text that is set replaces the default. `outcome` and the lists are for the finish."""

    title: str | None = None
    closed_notice: str | None = None
    cost_of_giving_up: str | None = None
    outcome: str | None = None
    next_puzzle_at: int | None = None
    choices: list[Choice] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    ladders: list[OtherLadder] = field(default_factory=list)
