"""Setting rewards, and the job that makes members' roles agree with what they have earned."""

from collections.abc import Awaitable, Callable, Collection
from functools import partial
from time import monotonic
from typing import NamedTuple

from bot.db.session import Session
from bot.features.play.rules.game import Game
from bot.features.posts.rules import PINGED_ROLE
from bot.features.rewards import store
from bot.features.rewards.rules import (
    MOST_REWARDS,
    Achievement,
    Award,
    Changes,
    Goal,
    RewardError,
    RewardFault,
    State,
    changes,
    check_goal,
    finished_periods,
    next_closing,
)
from bot.features.scores.service.standings import live_streaks
from bot.features.scores.store import totals
from bot.features.servers.rules.calendar import Day
from bot.features.servers.rules.members import Action, Admin
from bot.features.servers.rules.settings import SettingsChange
from bot.features.servers.service.calendar import read_with_today
from bot.features.servers.store import admin_log, days, servers
from bot.runtime import jobs
from bot.runtime.clock import MINUTE
from bot.runtime.context import Runtime
from bot.runtime.delivery import RefusedError
from bot.runtime.jobs import Job
from bot.shards import Shards

SECONDS_PER_ROUND = 45
WAIT_FOR_A_PERMISSION = 15 * MINUTE


class Roles(NamedTuple):
    """What the job needs of Discord. Each takes a server's ID, and may raise RefusedError.

    `look` finds out whether the member has the role. It and `give` return the award's state.
    """

    look: Callable[[int, Award], Awaitable[State]]
    give: Callable[[int, Award], Awaitable[State]]
    take: Callable[[int, Award], Awaitable[None]]


class RewardService:
    def __init__(self, runtime: Runtime) -> None:
        self._database = runtime.database
        self._clock = runtime.clock

    async def of(self, server_id: int) -> dict[Goal, int]:
        return await self._database.read(lambda db: store.rewards(db, server_id))

    async def roles_in_use(self, server_id: int) -> list[int]:
        """The IDs of the roles that the bot has given, and has yet to take back."""
        return await self._database.read(lambda db: store.roles_given(db, server_id))

    async def restore_roles(self, server_id: int, user_id: int, role_ids: Collection[int]) -> None:
        """Gives a returning member their reward roles again, since Discord removed them."""
        held = await self._database.read(lambda db: store.roles_of(db, server_id, user_id))
        lost = [Award(role_id, user_id) for role_id in held if role_id not in role_ids]

        def forget(db: Session) -> None:
            for award in lost:
                store.forget(db, server_id, award)
            jobs.schedule(db, store.SYNC_ROLES, server_id, at=self._clock())

        if lost:
            await self._database.write(forget, server_id)

    async def set(self, admin: Admin, goal: Goal, role_id: int | None) -> None:
        """Sets the role for a goal, or with no role removes that reward."""
        check_goal(goal)

        def save(db: Session) -> None:
            server_id, now = admin.server_id, self._clock()
            existing = store.rewards(db, server_id)
            if goal not in existing and role_id is None:
                raise RewardError(RewardFault.NO_SUCH_REWARD)
            if goal not in existing and len(existing) >= MOST_REWARDS:
                raise RewardError(RewardFault.TOO_MANY)
            if role_id and role_id == servers.settings(db, server_id)[PINGED_ROLE]:
                raise RewardError(RewardFault.IS_PINGED)
            servers.ensure(db, server_id)
            store.save(db, server_id, goal, role_id)
            detail = f"{goal.feat} {goal.days} {role_id or ''}"
            admin_log.record(db, admin, now, Action.REWARD, detail=detail)
            jobs.schedule(db, store.SYNC_ROLES, server_id, at=now)

        await self._database.write(save, admin.server_id)

    async def sync(self, roles: Roles, job: Job) -> int | None:
        """The job that gives and takes back roles. It is safe to stop it and run it again."""
        server_id, now = job.key.server_id, self._clock()
        today = await read_with_today(self._database, server_id, now, lambda db, day: day)
        if today is None:
            return None
        due = await self._database.long_read(partial(_changes, server_id, today, now))
        steps = [(a, partial(self._take, roles, server_id, a, s)) for a, s in due.to_take.items()]
        steps += [(a, partial(self._give, roles, server_id, a, s)) for a, s in due.to_give.items()]
        deadline, refused_roles = monotonic() + SECONDS_PER_ROUND, set[int]()
        for award, step in steps:
            if monotonic() > deadline:
                return now
            try:
                if award.role_id not in refused_roles:
                    await step()
            except RefusedError:
                refused_roles.add(award.role_id)
        if refused_roles:
            return min(now + WAIT_FOR_A_PERMISSION, next_closing(today, now))
        return next_closing(today, now) if await self.of(server_id) else None

    async def _take(self, roles: Roles, server_id: int, award: Award, state: State) -> None:
        if state in (State.GIVING, State.GIVEN):
            await roles.take(server_id, award)
        await self._database.write(lambda db: store.forget(db, server_id, award), server_id)

    async def _give(self, roles: Roles, server_id: int, award: Award, state: State | None) -> None:
        """The award is stored before the role is given, so that a crash cannot lose track of it."""
        write = self._database.write
        if state is None:
            found = await roles.look(server_id, award)
            is_stored = await write(lambda db: store.begin(db, server_id, award, found), server_id)
            if not is_stored or found is not State.GIVING:
                return
        outcome = await roles.give(server_id, award)
        await write(lambda db: store.set_state(db, server_id, award, outcome), server_id)


def schedule_sync(db: Session, server_id: int, now: int) -> None:
    if store.rewards(db, server_id):
        jobs.schedule(db, store.SYNC_ROLES, server_id, at=now)


def on_outage_ended(db: Session, shards: Shards, now: int) -> None:
    """An outage can excuse a day that a player has given up, which brings their streak back."""
    for server_id in store.servers_rewarding_streaks(db, shards):
        jobs.schedule(db, store.SYNC_ROLES, server_id, at=now)


def on_settings_changed(db: Session, change: SettingsChange, now: int) -> None:
    """Refuses a reward's role as the role to ping, since anyone may join that."""
    settings = change.settings
    if settings[PINGED_ROLE] in store.rewards(db, settings.server_id).values():
        raise RewardError(RewardFault.IS_PINGED)
    if change.moved_day:
        schedule_sync(db, settings.server_id, now)


def follow_finish(db: Session, game: Game, now: int) -> None:
    if (daily := game.ranked_in) and (goals := store.rewards(db, daily.server_id)):
        has_returned = store.clear_absence(db, daily.server_id, game.user_id)
        is_due = has_returned or any(goal.feat is Achievement.STREAK for goal in goals)
        at = now if is_due else daily.day.closes_at
        jobs.schedule(db, store.SYNC_ROLES, daily.server_id, at=at)


def _changes(server_id: int, today: Day, now: int, db: Session) -> Changes:
    number = today.last_closed(now)
    closed, first_open = (days.numbered(db, server_id, each) for each in (number, number + 1))
    periods = finished_periods(closed, first_open) if closed and first_open else {}
    earned = set()
    for goal, role_id in store.rewards(db, server_id).items():
        if goal.feat is Achievement.STREAK:
            user_ids = live_streaks(db, server_id, today, now).at_least(db, goal.days)
        else:
            user_ids = totals.leader_ids(db, server_id, periods[goal.feat]) if periods else []
        earned |= {Award(role_id, user_id) for user_id in user_ids}
    return changes(earned, *store.holders(db, server_id))
