"""What other features add to the page. Every text is plain, and the page shows it as it is."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Figure:
    """A number that the finish shows large."""

    value: int
    label: str


@dataclass(frozen=True, slots=True)
class TableRow:
    rank: int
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


@dataclass(slots=True)
class PageAdditions:
    """A text that is set replaces the default. `outcome` and the lists are for the finish."""

    title: str | None = None
    closed_notice: str | None = None
    cost_of_giving_up: str | None = None
    outcome: str | None = None
    figures: list[Figure] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    ladders: list[OtherLadder] = field(default_factory=list)
