"""The rules of a duel."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.core.game import Game, Player, Status
from bot.errors import InputError
from bot.runtime.clock import HOUR

LAPSES_AFTER = 24 * HOUR
MOST_UNANSWERED_IN_AN_HOUR = 3

# Stands for a player who has erased their data, so that the other keeps their record.
ERASED = 0


class DuelStatus(StrEnum):
    PENDING = "pending"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    ACTIVE = "active"
    DONE = "done"
    LAPSED = "lapsed"  # Never stored: it follows from the time.


@dataclass(frozen=True, slots=True)
class Duel:
    """It has a puzzle once it has been accepted. Done with no winner is a draw."""

    id: int
    server_id: int
    channel_id: int
    challenger_id: int
    opponent_id: int
    status: DuelStatus
    challenged_at: int
    lapses_at: int
    puzzle_id: int | None = None
    winner_id: int | None = None

    @classmethod
    def challenge(cls, challenger: Player, opponent_id: int, channel_id: int, now: int) -> "Duel":
        """It gets its ID when it is stored."""
        place, user_ids = (challenger.server_id, channel_id), (challenger.user_id, opponent_id)
        return cls(0, *place, *user_ids, DuelStatus.PENDING, now, now + LAPSES_AFTER)

    @property
    def user_ids(self) -> tuple[int, int]:
        return self.challenger_id, self.opponent_id

    def status_at(self, now: int) -> DuelStatus:
        is_waiting = self.status in (DuelStatus.PENDING, DuelStatus.ACTIVE)
        return DuelStatus.LAPSED if is_waiting and now >= self.lapses_at else self.status

    def begun(self, puzzle_id: int, now: int) -> "Duel":
        lapses_at = now + LAPSES_AFTER
        return replace(self, status=DuelStatus.ACTIVE, lapses_at=lapses_at, puzzle_id=puzzle_id)

    def declined_by(self, user_id: int, now: int) -> "Duel":
        """By the challenger, it withdraws the challenge."""
        status = DuelStatus.DECLINED if user_id == self.opponent_id else DuelStatus.WITHDRAWN
        return replace(self, status=status, lapses_at=now + LAPSES_AFTER)

    def superseding(self, recent: Collection["Duel"]) -> list["Duel"]:
        """The challenges that this one withdraws, since two people have one duel at a time."""
        return [
            replace(old, status=DuelStatus.WITHDRAWN)
            for old in recent
            if {*old.user_ids} == {*self.user_ids} and old.status is DuelStatus.PENDING
        ]

    def decided_by(self, games: Collection[Game]) -> "Duel | None":
        """None until both games are over."""
        if any(game.status is Status.PLAYING for game in games):
            return None
        return replace(self, status=DuelStatus.DONE, winner_id=winner(games))


def check_opponent(is_bot: bool) -> None:
    if is_bot:
        raise InputError("Bots do not duel. Challenge a person, or try `/practice`.")


def check_acceptance(duel: Duel, user_id: int) -> None:
    if user_id != duel.opponent_id:
        raise InputError("Only the member you challenged can accept.")


def check_challenge(
    challenger_id: int, opponent_id: int, recent: Collection[Duel], now: int
) -> None:
    """Each challenge is a ping, so few may go unanswered. `recent` holds both players' duels."""
    if challenger_id == opponent_id:
        raise InputError("You cannot duel yourself. Try `/practice`.")
    between = [duel for duel in recent if {*duel.user_ids} == {challenger_id, opponent_id}]
    if any(duel.status_at(now) is DuelStatus.ACTIVE for duel in between):
        raise InputError("You two have a duel under way. It has to end first.")
    if any(duel.puzzle_id is None and duel.challenger_id == challenger_id for duel in between):
        raise InputError("They have not taken up your last challenge. Give them a day.")
    unanswered = [d for d in recent if d.puzzle_id is None and now - d.challenged_at < HOUR]
    if sum(d.challenger_id == challenger_id for d in unanswered) >= MOST_UNANSWERED_IN_AN_HOUR:
        raise InputError("You have sent enough challenges for one hour.")
    if sum(d.opponent_id == opponent_id for d in unanswered) >= MOST_UNANSWERED_IN_AN_HOUR:
        raise InputError("They have had enough challenges for one hour.")


def winner(games: Collection[Game]) -> int | None:
    """Of two finished games: the user with fewer steps, or who did not give up."""
    solved = [game for game in games if game.status is Status.SOLVED]
    fewest = min((game.steps for game in solved), default=None)
    best = [game.user_id for game in solved if game.steps == fewest]
    return best[0] if len(best) == 1 else None
