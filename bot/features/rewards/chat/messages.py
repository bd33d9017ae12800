"""Rewards on the settings page, and why one was refused."""

from collections.abc import Iterable

import discord

from bot.chat.reply import Button, Menu, Row
from bot.chat.roles import explain_role, missing_for, why_not_give, why_not_take
from bot.custom_ids import CustomId
from bot.features.rewards.rules import (
    LONGEST_STREAK,
    MOST_REWARDS,
    Achievement,
    Goal,
    RewardError,
    RewardFault,
)
from bot.features.rewards.service import RewardService
from bot.features.servers.chat.page import Control, Note
from bot.locales import N_, _, ngettext

ASK_FOR_REWARD = CustomId("reward:ask")
ADD_REWARD = CustomId("reward:add")
REMOVE_REWARD = CustomId("reward:remove")

ACHIEVEMENTS = {
    Achievement.DAY: N_("the day's winners"),
    Achievement.WEEK: N_("the week's winners"),
    Achievement.MONTH: N_("the month's winners"),
    Achievement.STREAK: N_("a streak"),
}


def goal_name(goal: Goal) -> str:
    if goal.feat is Achievement.STREAK:
        return ngettext("a streak of {n} day", "a streak of {n} days", goal.days)
    return _(ACHIEVEMENTS[goal.feat])


async def reward_notes(service: RewardService, guild: discord.Guild) -> list[Note]:
    lines: list[Note] = []
    rewards = await service.of(guild.id)
    for goal, role_id in rewards.items():
        role = f"<@&{role_id}>"
        lines.append(_("Reward for {goal}: {role}", goal=goal_name(goal), role=role))
        if fault := why_not_give(guild.get_role(role_id)):
            lines += [f"⚠️ {explain_role(fault, role_id)}", missing_for(fault)]
    for role_id in set(await service.roles_in_use(guild.id)) - set(rewards.values()):
        if (former := guild.get_role(role_id)) and (fault := why_not_take(former)):
            why = explain_role(fault, role_id)
            lines.append(
                _("⚠️ I cannot take back the role of a reward that was removed. {why}", why=why)
            )
            lines.append(missing_for(fault))
    return lines


def reward_controls(goals: Iterable[Goal]) -> list[Control]:
    controls: list[Control] = [Row([Button(_("Add a reward role"), ASK_FOR_REWARD.of())])]
    if options := {f"{goal.feat} {goal.days}": goal_name(goal) for goal in goals}:
        controls.append(Menu(REMOVE_REWARD.of(), options, placeholder=_("Remove the reward for…")))
    return controls


def refusal(error: RewardError) -> str:
    match error.fault:
        case RewardFault.NEEDS_DAYS:
            return _("Give the streak's length, from 1 to {most:,} days.", most=LONGEST_STREAK)
        case RewardFault.TAKES_NO_DAYS:
            return _("Give a number of days only for a streak reward.")
        case RewardFault.TOO_MANY:
            return _("A server can have {most} rewards. Remove one first.", most=MOST_REWARDS)
        case RewardFault.IS_PINGED:
            return _(
                "A reward cannot be the role that the daily post pings, because anyone can join "
                "that role. Choose another."
            )
        case RewardFault.NO_SUCH_REWARD:
            return _("There is no such reward to remove. To add it, name a role.")
