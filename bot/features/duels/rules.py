"""The rules of a duel."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bot.errors import InputError
from bot.features.contests.rules import Contest
from bot.features.play.rules.game import Game, Status
from bot.features.servers.rules.members import Player
from bot.runtime.clock import DAY, HOUR

DUEL = "duel"
LAPSES_AFTER = DAY
MOST_UNANSWERED_IN_AN_HOUR = 3
MOST_IN_A_DAY = 100

# Stands for a player who has erased their data, so that the other keeps their record.
ERASED = 0


class DuelFault(Enum):
    OPPONENT_IS_BOT = auto()
    OPPONENT_IS_SELF = auto()
    ALREADY_DUELLING = auto()
    LAST_CHALLENGE_UNANSWERED = auto()
    TOO_MANY_SENT = auto()
    TOO_MANY_RECEIVED = auto()
    TOO_MANY_PLAYED = auto()
    NOT_THE_OPPONENT = auto()
    NOT_INVOLVED = auto()


@dataclass(eq=False)
class DuelError(InputError):
    fault: DuelFault


class DuelStatus(StrEnum):
    PENDING = "pending"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    ACTIVE = "active"
    DONE = "done"
    LAPSED = "lapsed"  # Never stored: it follows from the time.


@dataclass(frozen=True, slots=True)
class Duel(Contest):
    """Its card is the offer. It has a puzzle once it is accepted. Done with no winner is a draw."""

    mode = DUEL

    challenger_id: int
    opponent_id: int
    status: DuelStatus
    challenged_at: int
    winner_id: int | None = None
    acceptance_message_id: int | None = None

    @classmethod
    def challenge(cls, challenger: Player, opponent_id: int, channel_id: int, now: int) -> "Duel":
        """Makes a pending duel, which gets its ID when it is stored."""
        return cls(
            id=0,
            server_id=challenger.server_id,
            channel_id=channel_id,
            message_id=None,
            puzzle_id=None,
            challenger_id=challenger.user_id,
            opponent_id=opponent_id,
            status=DuelStatus.PENDING,
            challenged_at=now,
            closes_at=now + LAPSES_AFTER,
        )

    @property
    def user_ids(self) -> tuple[int, int]:
        return self.challenger_id, self.opponent_id

    def status_at(self, now: int) -> DuelStatus:
        is_waiting = self.status in (DuelStatus.PENDING, DuelStatus.ACTIVE)
        return DuelStatus.LAPSED if is_waiting and now >= self.closes_at else self.status

    def is_open(self, now: int) -> bool:
        return self.status_at(now) in (DuelStatus.PENDING, DuelStatus.ACTIVE)

    def admits(self, user_id: int) -> bool:
        return user_id in self.user_ids

    def begun(self, puzzle_id: int, now: int) -> "Duel":
        closes_at = now + LAPSES_AFTER
        return replace(self, status=DuelStatus.ACTIVE, closes_at=closes_at, puzzle_id=puzzle_id)

    def declined_by(self, user_id: int, now: int) -> "Duel":
        """Returns the duel as declined, or as withdrawn if the user is the challenger."""
        status = DuelStatus.DECLINED if user_id == self.opponent_id else DuelStatus.WITHDRAWN
        return replace(self, status=status, closes_at=now + LAPSES_AFTER)

    def superseding(self, recent: Collection["Duel"]) -> list["Duel"]:
        """The challenges that this one withdraws, since two people have one duel at a time."""
        return [
            replace(old, status=DuelStatus.WITHDRAWN)
            for old in recent
            if {*old.user_ids} == {*self.user_ids} and old.status is DuelStatus.PENDING
        ]

    def without(self, user_id: int, now: int) -> "Duel":
        """The duel once a player has erased their data, which ends it if it is still open."""
        is_active, is_pending = self.status is DuelStatus.ACTIVE, self.status is DuelStatus.PENDING
        return replace(
            self,
            status=DuelStatus.WITHDRAWN if is_pending else self.status,
            closes_at=min(self.closes_at, now) if is_active else self.closes_at,
            challenger_id=ERASED if self.challenger_id == user_id else self.challenger_id,
            opponent_id=ERASED if self.opponent_id == user_id else self.opponent_id,
            winner_id=ERASED if self.winner_id == user_id else self.winner_id,
        )

    def decided_by(self, games: Collection[Game], now: int) -> "Duel | None":
        """Returns the duel with its outcome, if it has one yet.

        At the deadline a solved game beats an unfinished one. With none solved, the duel lapses.
        """
        are_both_over = len(games) == 2 and all(game.status is not Status.PLAYING for game in games)
        is_forfeited = now >= self.closes_at and winner(games) is not None
        if self.status is not DuelStatus.ACTIVE or not (are_both_over or is_forfeited):
            return None
        return replace(self, status=DuelStatus.DONE, winner_id=winner(games))


class DuelRecord(NamedTuple):
    won: int
    drawn: int
    lost: int


def check_challenge(
    challenger_id: int, opponent_id: int, recent: Collection[Duel], now: int
) -> None:
    """Refuses a challenge that is not allowed. `recent` holds both players' duels.

    Each challenge is a ping, so only a few may go unanswered.
    """
    if challenger_id == opponent_id:
        raise DuelError(DuelFault.OPPONENT_IS_SELF)
    between = [duel for duel in recent if {*duel.user_ids} == {challenger_id, opponent_id}]
    if any(duel.status_at(now) is DuelStatus.ACTIVE for duel in between):
        raise DuelError(DuelFault.ALREADY_DUELLING)
    if any(duel.puzzle_id is None and duel.challenger_id == challenger_id for duel in between):
        raise DuelError(DuelFault.LAST_CHALLENGE_UNANSWERED)
    unanswered = [d for d in recent if d.puzzle_id is None and now - d.challenged_at < HOUR]
    if sum(d.challenger_id == challenger_id for d in unanswered) >= MOST_UNANSWERED_IN_AN_HOUR:
        raise DuelError(DuelFault.TOO_MANY_SENT)
    if sum(d.opponent_id == opponent_id for d in unanswered) >= MOST_UNANSWERED_IN_AN_HOUR:
        raise DuelError(DuelFault.TOO_MANY_RECEIVED)
    for user_id in (challenger_id, opponent_id):
        if sum(user_id in d.user_ids for d in recent if d.puzzle_id) >= MOST_IN_A_DAY:
            raise DuelError(DuelFault.TOO_MANY_PLAYED)


def winner(games: Collection[Game]) -> int | None:
    """Returns the ID of the user who solved it in fewer steps, or alone. None means a draw."""
    solved = [game for game in games if game.status is Status.SOLVED]
    fewest = min((game.steps for game in solved), default=None)
    best = [game.user_id for game in solved if game.steps == fewest]
    return best[0] if len(best) == 1 else None
