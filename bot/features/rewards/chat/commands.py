"""`settings reward`, and its part of the settings screen."""

import re
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any, Literal, Self

import discord
from cachetools import LRUCache
from discord.ext import commands

from bot.chat.client import WordLadderBot
from bot.chat.commands import hybrid, require_admin
from bot.chat.converters import RoleConverter, RoleOrNone
from bot.chat.forms import chosen, filled_in, show_form, text_box
from bot.chat.layout import as_select
from bot.chat.origin import Context, Source, server_of, user_of
from bot.chat.replies import defer_if_slow
from bot.chat.reply import Menu
from bot.chat.roles import RoleFault, explain_and_offer, explain_role, why_not_by, why_not_give
from bot.db.errors import StorageError
from bot.engine.tokens import bare
from bot.errors import InputError, UsageError
from bot.features.rewards.chat import messages
from bot.features.rewards.chat.members import discord_roles
from bot.features.rewards.rules import Achievement, Goal, RewardError, RewardFault
from bot.features.rewards.service import RewardService
from bot.features.rewards.store import SYNC_ROLES
from bot.features.servers.chat.arguments import admin_of
from bot.features.servers.chat.page import Control, Note, Section, SettingsPage
from bot.features.servers.rules.settings import ServerSettings
from bot.features.servers.service.settings import Overview
from bot.locales import N_, _
from bot.runtime.clock import DAY

_SPELLINGS = {"daily": "day", "today": "day", "weekly": "week", "monthly": "month"}
_TYPED = re.compile(
    r"(?P<feat>\S+)(?:(?<=streak)\s+(?P<days>\d{1,9})(?:\s*days?)?(?=\s))?\s+(?P<role>.+)",
    re.S | re.I,
)
NEW_FOR = 30 * DAY


class RewardArguments(commands.FlagConverter):
    """By prefix these look like "week @Champion", "streak 7 @Regular" or "week none"."""

    feat: Literal["day", "week", "month", "streak"] = commands.flag(
        name="for",
        description=N_("What earns the role: winning the day, week or month, or a streak"),
    )
    role: RoleOrNone = commands.flag(
        default=None, description=N_("The role to give. Leave it out to remove the reward")
    )
    days: int = commands.flag(default=0, description=N_("How long the streak must be"))

    @classmethod
    async def convert(cls, ctx: Context, argument: str) -> Self:
        self, found = cls(), _TYPED.fullmatch(argument.strip())
        word = bare(found["feat"]).lower() if found else ""
        feat: Any = _SPELLINGS.get(word, word)
        if found is None or feat not in [*Achievement]:
            raise UsageError(_("Say `day`, `week`, `month` or `streak 7`, then a role or `none`."))
        self.feat, self.days = feat, int(found["days"] or 0)
        self.role = await RoleConverter().convert(ctx, found["role"])
        return self


class RewardsCog(Section):
    def __init__(self, bot: WordLadderBot, service: RewardService, page: SettingsPage) -> None:
        super().__init__(bot, page)
        self._service = service
        self._arrivals: LRUCache[tuple[int, int], datetime] = LRUCache(10_000)
        bot.jobs.handle(SYNC_ROLES, partial(service.sync, discord_roles(bot.poster)))
        bot.router.add(messages.ASK_FOR_REWARD, self._ask)
        bot.router.add(messages.ADD_REWARD, self._add)
        bot.router.add(messages.REMOVE_REWARD, self._remove)
        bot.error_wording[RewardError] = messages.refusal

    @hybrid(
        N_("Give a role to the day's, week's or month's winners, or for a streak"),
        "day|week|month|streak [days] role|none",
        "week {role}",
        "for:week role:{role}",
    )
    async def reward(self, ctx: Context, *, arguments: RewardArguments) -> None:
        goal = Goal(Achievement(arguments.feat), arguments.days)
        work = self._set(ctx, goal, arguments.role)
        await defer_if_slow(ctx, work, private=True)
        await self.page.show(ctx, _("**Saved.**") if arguments.role else _("**Removed.**"))

    async def notes(self, guild: discord.Guild, overview: Overview) -> list[Note]:
        return await messages.reward_notes(self._service, guild)

    async def controls(self, guild: discord.Guild, settings: ServerSettings) -> list[Control]:
        return messages.reward_controls(await self._service.of(guild.id))

    @commands.Cog.listener("on_interaction")
    async def _on_interaction(self, interaction: discord.Interaction) -> None:
        """Notices a member's return. Discord reports joins only with a privileged intent."""
        member = interaction.user
        if not (isinstance(member, discord.Member) and member.joined_at):
            return
        key, joined_at = (member.guild.id, member.id), member.joined_at
        is_new = (interaction.created_at - joined_at).total_seconds() < NEW_FOR
        if is_new and self._arrivals.get(key) != joined_at:
            self._arrivals[key] = joined_at
            with suppress(StorageError):  # The interaction's own answer reports that.
                await self._service.restore_roles(*key, [role.id for role in member.roles])

    async def _ask(self, interaction: discord.Interaction) -> None:
        require_admin(interaction)
        feats = {feat.value: _(label) for feat, label in messages.ACHIEVEMENTS.items()}
        fields: dict[str, Any] = {
            _("For"): as_select(Menu("feat", feats)),
            _("Role"): discord.ui.RoleSelect(custom_id="role", required=True),
            _("Days, for a streak"): text_box("days", required=False),
        }
        await show_form(interaction, _("Add a reward role"), messages.ADD_REWARD.of(), fields)

    async def _add(self, interaction: discord.Interaction) -> None:
        require_admin(interaction)
        form = filled_in(interaction)
        if not (days := re.fullmatch(r"(\d{0,9})(?: ?days?)?\.?", form["days"].strip())):
            raise RewardError(RewardFault.NEEDS_DAYS)
        if (role := server_of(interaction).get_role(int(form["role"]))) is None:
            raise InputError(explain_role(RoleFault.DELETED, 0))
        await self._save(interaction, Goal(Achievement(form["feat"]), int(days[1] or 0)), role)

    async def _remove(self, interaction: discord.Interaction) -> None:
        require_admin(interaction)
        feat, days = chosen(interaction).split()
        await self._save(interaction, Goal(Achievement(feat), int(days)), None)

    async def _save(
        self, interaction: discord.Interaction, goal: Goal, role: discord.Role | None
    ) -> None:
        await defer_if_slow(interaction, self._set(interaction, goal, role))
        await self.page.redraw(interaction, _("**Saved.**"))

    async def _set(self, source: Source, goal: Goal, role: discord.Role | None) -> None:
        if role and (fault := why_not_give(role) or why_not_by(user_of(source), role)):
            raise InputError(explain_and_offer(fault, role.id, role.guild))
        await self._service.set(admin_of(source), goal, role.id if role else None)
