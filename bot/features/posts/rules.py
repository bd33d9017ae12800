"""The daily post's settings, what it says, and the figures of its recap."""

from collections import Counter
from collections.abc import Collection, Container, Set
from dataclasses import dataclass
from datetime import date

from bot.engine.lexicon import Lexicon
from bot.features.crowd.rules import Crowd
from bot.features.hunts.rules import Progress, goal_and_bonus
from bot.features.play.rules.coach import answer_to
from bot.features.play.rules.game import Daily, Ladder
from bot.features.scores.rules.spread import Spread
from bot.features.servers.rules.settings import Setting

POST_CHANNEL = Setting[int | None]("channel_id", int, None)
POSTING = Setting("posting", bool, True)
PUBLISHING = Setting("publishes", bool, False)
PINGED_ROLE = Setting[int | None]("role_id", int, None)
# Members may join that role only if the admin who chose it could have given it to them.
IS_ROLE_OPEN = Setting("is_role_open", bool, False)


@dataclass(frozen=True, slots=True)
class Leaders:
    names: list[str]
    points: int


@dataclass(frozen=True, slots=True)
class Route:
    ladder: Ladder
    names: list[str]


@dataclass(frozen=True, slots=True)
class RoutesFound:
    """The server's hunt: its `goal` of everyday ladders at par, and the `bonus` of rare ones.

    `sole_finders` each found one that nobody else did. `best` is the ladder to show. There is a
    `rarest` only if players took different routes.
    """

    goal: Progress
    bonus: Progress
    sole_finders: list[str]
    best: Ladder
    rarest: Route | None = None


@dataclass(frozen=True, slots=True)
class Recap:
    """A day's results. It has `routes` and `crowd`, which show words, only once it closes."""

    daily: Daily
    spread: Spread
    winners: Leaders
    server_streak: int
    routes: RoutesFound | None = None
    crowd: Crowd | None = None


@dataclass(frozen=True, slots=True)
class MonthWinners:
    month: date
    winners: Leaders


@dataclass(frozen=True, slots=True)
class Card:
    """`final_at` is when the recap will be final, if it is not yet.

    `open_role_id` is the role to ping, if members may join it. `channel_id` is the post's.
    """

    daily: Daily
    finished: int = 0
    recap: Recap | None = None
    month_winners: MonthWinners | None = None
    final_at: int | None = None
    open_role_id: int | None = None
    channel_id: int | None = None
    is_closed: bool = False

    @property
    def changes_at(self) -> int | None:
        """When the card must next be edited because a puzzle has closed."""
        return None if self.is_closed else self.final_at or self.daily.day.closes_at


def routes_found(
    daily: Daily, at_par: Collection[tuple[str, Ladder]], blocked: Set[str], lexicon: Lexicon
) -> RoutesFound:
    """Counts `at_par`'s (name, ladder) pairs, except those through a quiet or blocked word."""
    puzzle = daily.puzzle
    avoided = blocked - {puzzle.start, puzzle.end}
    entries = [
        (name, ladder)
        for name, ladder in at_par
        if lexicon.quiet.isdisjoint(ladder) and avoided.isdisjoint(ladder)
    ]
    players = Counter(ladder for _name, ladder in entries)
    sole_finders = [*dict.fromkeys(name for name, ladder in entries if players[ladder] == 1)]
    found = dict.fromkeys(players, True)
    goal, bonus = goal_and_bonus(puzzle, daily.word_set, found, avoided, lexicon)
    best, rarest = answer_to(puzzle, blocked, lexicon), _rarest(entries, blocked, lexicon)
    return RoutesFound(goal, bonus, sole_finders, best, rarest)


def _rarest(entries: list[tuple[str, Ladder]], blocked: Set[str], lexicon: Lexicon) -> Route | None:
    """The route that the fewest took, or of several such the one with the rarest words."""
    players = Counter(ladder for _name, ladder in entries if blocked.isdisjoint(ladder))
    if len(players) < 2:
        return None
    rarest = min(players, key=lambda ladder: (players[ladder], -sum(map(lexicon.cost, ladder))))
    return Route(rarest, [name for name, ladder in entries if ladder == rarest])


def server_streak(last: int, solved: Container[int], excused: Container[int]) -> int:
    """How many puzzles in a row, up to number `last`, somebody solved.

    >>> server_streak(6, solved={1, 3, 4, 6}, excused={5})
    3
    """
    length = 0
    for number in range(last, 0, -1):
        if number in solved:
            length += 1
        elif number not in excused:
            break
    return length
