"""`privacy`. Its buttons act for whoever presses them, and answer privately."""

from collections.abc import Callable
from functools import partial

import discord
from discord.ext import commands

from bot.chat.client import HelpLine, Topic, WordLadderBot
from bot.chat.commands import hybrid
from bot.chat.origin import Context, can_attach
from bot.chat.replies import (
    answer_privately,
    send,
    send_privately,
    send_privately_when_ready,
    update,
)
from bot.chat.reply import DANGER, Button, Reply, streamed_document
from bot.custom_ids import CustomId
from bot.errors import InputError
from bot.features.privacy.service import DAYS_KEPT_AFTER_REMOVAL, PrivacyService
from bot.locales import N_, _
from bot.runtime.stored_data import DAILY_BACKUPS_KEPT

EXPORT = CustomId("privacy:export")
ERASE = CustomId("privacy:erase")
REALLY_ERASE = CustomId("privacy:really-erase")
KEEP = CustomId("privacy:keep")

_MARK_STAYS = N_(
    "If you have played a daily or a challenge that is still open, I remember that you played "
    "it until it closes. This stops a second ranked try."
)


class PrivacyCog(commands.Cog):
    def __init__(
        self, bot: WordLadderBot, service: PrivacyService, more_buttons: Callable[[], list[Button]]
    ) -> None:
        self._more_buttons = more_buttons
        self._bot = bot
        self._service = service
        bot.router.add(EXPORT, self._export)
        bot.router.add(ERASE, self._ask_to_confirm)
        bot.router.add(REALLY_ERASE, self._erase)
        bot.router.add(KEEP, self._keep)
        bot.scheduler.every_minute("deletions", self._sweep)
        bot.help_lines.append(HelpLine(N_("`/privacy` your data"), (Topic.TOOLS,)))

    @hybrid(N_("See what is stored about you, download it, or erase it"))
    async def privacy(self, ctx: Context) -> None:
        text = _(
            "**What I store, and why**\n"
            "- Your user ID, and your display name in each server where you play: for "
            "leaderboards.\n"
            "- Your games, with their moves, hints and times: so that you can carry on anywhere."
            "\n"
            "- Your results, streaks, duels, races and challenges: for scores and stats.\n"
            "- Your rating in practice, which only you see: to choose puzzles at your level.\n"
            "- The words that you play in a relay: for its picture and its top players.\n"
            "- On the web board: your links (kept for a day), and your browsers and servers "
            "(kept for 90 days after your last visit), to sign you in.\n"
            "- Your reminder, your reward roles, and the results that you share (kept for a "
            "week): to deliver them.\n"
            "- What you change as an admin, and any ban or voided result of yours, with the "
            "reason: so that a server can see who did what.\n"
            "\n"
            "I do not store your messages, or what you ask the solver. "
            "Admins can export their own server's results. "
            "A server's data is deleted {days} days after it removes me.",
            days=DAYS_KEPT_AFTER_REMOVAL,
        )
        settings, application = self._bot.settings, self._bot.application
        if policy := settings.privacy_url or (application and application.privacy_policy_url):
            text += "\n" + _("Full policy: <{url}>", url=policy)
        if settings.support_url:
            text += "\n" + _("Report a problem: <{url}>", url=settings.support_url)
        buttons = [Button(_("Export my data"), EXPORT.of()), Button(_("Erase my data"), ERASE.of())]
        await send(ctx, Reply(text, [*buttons, *self._more_buttons()]), discreet=True)

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def _on_membership_change(self, guild: discord.Guild) -> None:
        if self._bot.is_ready():  # Until then, the other shards' servers are unknown.
            await self._bot.scheduler.tick("deletions")

    async def _sweep(self) -> None:
        # A server that Discord has lost for the moment is still in the cache.
        await self._service.sweep(lambda server_id: self._bot.get_guild(server_id) is not None)

    async def _export(self, interaction: discord.Interaction) -> None:
        if not can_attach(interaction):
            raise InputError(_("I may not attach files here. Send me `/privacy` in a DM instead."))

        async def data() -> Reply:
            attach = partial(streamed_document, "my-data.json")
            file = await self._service.export(interaction.user.id, attach)
            if file is None:
                return Reply(_("Your data is too large for Discord. Ask whoever hosts me for it."))
            return Reply(_("Everything that I store about you."), documents=[file])

        await send_privately_when_ready(interaction, data())

    async def _ask_to_confirm(self, interaction: discord.Interaction) -> None:
        lines = [
            _(
                "**Erase all your data?** This deletes your games, results, points and streaks "
                "in every server. It ends your open duels, your reminder and your reward roles. "
                "It cannot be undone, and any ban stays in place."
            ),
            _(_MARK_STAYS),
            _(
                "Messages already posted in Discord stay. "
                "Daily backups that hold your data expire within {days} days.",
                days=DAILY_BACKUPS_KEPT,
            ),
        ]
        buttons = [
            Button(_("Yes, erase"), REALLY_ERASE.of(), style=DANGER),
            Button(_("Keep it"), KEEP.of()),
        ]
        await send_privately(interaction, Reply("\n".join(lines), buttons))

    async def _erase(self, interaction: discord.Interaction) -> None:
        async def erased() -> Reply:
            await self._service.erase(interaction.user.id)
            return Reply(f"{_('**Erased.**')} {_(_MARK_STAYS)}")

        await answer_privately(interaction, erased())

    async def _keep(self, interaction: discord.Interaction) -> None:
        await update(interaction, Reply(_("Nothing was erased.")))
