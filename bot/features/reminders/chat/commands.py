"""`remind`, its buttons, and sending the DM."""

from functools import partial
from urllib.parse import unquote

import discord
from discord.app_commands import Choice
from discord.ext import commands

from bot.chat.client import HelpLine, Topic, WordLadderBot
from bot.chat.commands import hybrid
from bot.chat.markup import name
from bot.chat.origin import Context, joined_server
from bot.chat.replies import defer_if_slow, send, send_privately_when_ready
from bot.chat.reply import Reply
from bot.errors import UsageError
from bot.features.play.chat.lobby import player_in
from bot.features.reminders.chat import messages
from bot.features.reminders.chat.arguments import RemindArguments
from bot.features.reminders.rules import WORLD, Reminder, ReminderDM
from bot.features.reminders.service import ReminderService
from bot.features.reminders.store import REMIND, REMIND_OF_WORLD
from bot.features.servers.chat.arguments import timezone_choices
from bot.features.servers.chat.hours import parse_hour
from bot.locales import N_, _, language, set_language
from bot.runtime.delivery import Problem, RefusedError
from bot.runtime.jobs import Job


class RemindersCog(commands.Cog):
    def __init__(self, bot: WordLadderBot, reminders: ReminderService) -> None:
        self._bot = bot
        self._reminders = reminders
        for kind in (REMIND, REMIND_OF_WORLD):
            bot.jobs.handle(kind, partial(reminders.remind, self._send))
        bot.router.add(messages.STOP_REMINDING, self._press_stop)
        bot.router.add(messages.REMIND_AGAIN, self._press_again)
        bot.help_lines.append(HelpLine(N_("`/remind` a DM if you have not played"), (Topic.TOOLS,)))

    @hybrid(
        N_("Get a DM at an hour you choose, on days when you have not played"),
        "[hour|off] [timezone]",
        "18",
        "hour:18",
    )
    async def remind(self, ctx: Context, *, arguments: RemindArguments) -> None:
        hour, zone, guild = arguments.hour, arguments.timezone, joined_server(ctx)
        if arguments.off and (hour is not None or zone):
            raise UsageError(_("Give a time or `off`, but not both."))
        here = guild.id if guild else WORLD
        if arguments.off:
            work = self._stop(ctx.author.id)
        elif arguments.is_question:
            work = self._status(ctx.author.id, here)
        else:
            work = self._start(ctx.author.id, here, hour, zone, here)
        await send(ctx, await defer_if_slow(ctx, work, private=True), discreet=True)

    @remind.autocomplete("timezone")
    async def _complete_timezone(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        return await timezone_choices(typed)

    async def _press_stop(self, interaction: discord.Interaction) -> None:
        await send_privately_when_ready(interaction, self._stop(interaction.user.id))

    async def _press_again(
        self, interaction: discord.Interaction, server: int, hour: int, zone: str
    ) -> None:
        async def start() -> Reply:
            if server != WORLD:
                await player_in(self._bot, server, interaction)
            here = interaction.guild_id or WORLD
            at = parse_hour(str(hour))  # A custom_id may hold any number.
            return await self._start(interaction.user.id, server, at, unquote(zone), here)

        await send_privately_when_ready(interaction, start())

    async def _start(
        self, user_id: int, server_id: int, hour: int | None, zone: str | None, here: int
    ) -> Reply:
        reminder = await self._reminders.set(user_id, server_id, hour, zone, language())
        return await self._describe(reminder, here)

    async def _status(self, user_id: int, here: int) -> Reply:
        reminder = await self._reminders.of(user_id)
        return await self._describe(reminder, here) if reminder else messages.no_reminder()

    async def _stop(self, user_id: int) -> Reply:
        reminder = await self._reminders.stop(user_id)
        return messages.stopped(reminder) if reminder else messages.no_reminder()

    async def _describe(self, reminder: Reminder, here: int) -> Reply:
        """A server is named only in a DM, where nobody else can learn that the player is in it."""
        if reminder.server_id in (WORLD, here):
            return messages.confirmation(reminder, None)
        guild = None if here else await self._bot.lookups.joined_server(reminder.server_id)
        server = name(guild.name, messages.LONGEST_SERVER_NAME) if guild else _("another server")
        return messages.confirmation(reminder, server)

    async def _send(self, content: ReminderDM, job: Job) -> None:
        poster, reminder = self._bot.poster, content.reminder
        await set_language(None, reminder.language)
        guild = None if reminder.server_id == WORLD else poster.guild(reminder.server_id)
        if guild:
            async with poster.request():
                try:
                    await guild.fetch_member(reminder.user_id)
                except discord.NotFound as error:
                    raise RefusedError(Problem.UNREACHABLE) from error
        async with poster.request():
            dm = await self._bot.create_dm(discord.Object(reminder.user_id))
        if not (job.is_retry and await poster.find(dm, reminder.due_at, messages.is_a_reminder)):
            await poster.send(
                dm, messages.dm_message(content, guild), f"remind:{dm.id}:{reminder.due_at}"
            )
