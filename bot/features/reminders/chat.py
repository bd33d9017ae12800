"""`remind`, and its DM."""

import re
from functools import partial
from typing import Annotated, Self

import discord
from discord.app_commands import Choice
from discord.ext import commands

from bot.chat.client import HelpLine, WordLadderBot
from bot.chat.commands import hybrid
from bot.chat.custom_ids import CustomId
from bot.chat.layout import custom_ids_in
from bot.chat.markup import code, name, relative_time
from bot.chat.origin import Context, joined_server
from bot.chat.replies import defer_if_slow, send, send_privately_when_ready
from bot.chat.reply import Button, Reply
from bot.engine.tokens import bare
from bot.errors import UsageError
from bot.features.play.chat.buttons import play_daily
from bot.features.reminders.rules import DAYS_OF_ABSENCE, WORLD, Nudge, Reminder
from bot.features.reminders.service import ReminderService
from bot.features.reminders.store import REMIND, REMIND_OF_WORLD
from bot.features.servers.chat.arguments import HourConverter, hour_and_zone, timezone_choices
from bot.features.world.chat import play_world
from bot.locales import N_, _, language, speak
from bot.runtime.jobs import Job

STOP_REMINDING = CustomId("remind:stop")
LONGEST_SERVER_NAME = 60
_NEEDLESS = re.compile(r"\b(me|on|in|please|daily|(every|each) ?day|status)\b", re.I)


class RemindArguments(commands.FlagConverter):
    """By prefix these look like "18", "me at 6pm new york" or "off"."""

    hour: Annotated[int | None, HourConverter] = commands.flag(
        default=None, description=N_("The hour, from 0 to 23")
    )
    off: bool = commands.flag(default=False, description=N_("Stop reminding me"))
    timezone: str | None = commands.flag(
        default=None, description=N_("Your time zone, if it is not the server's")
    )

    @classmethod
    async def convert(cls, ctx: Context, argument: str) -> Self:
        self, text = cls(), _NEEDLESS.sub("", argument)
        self.off = bare(text.strip()).lower() in ("off", "stop", "none", "cancel", "disable")
        self.hour, self.timezone = (None, None) if self.off else hour_and_zone(text)
        return self


class RemindersCog(commands.Cog):
    def __init__(self, bot: WordLadderBot, reminders: ReminderService) -> None:
        self._bot = bot
        self._reminders = reminders
        for kind in (REMIND, REMIND_OF_WORLD):
            bot.jobs.handle(kind, partial(reminders.remind, self._send))
        bot.router.add(STOP_REMINDING, self._press_stop)
        bot.help_lines.append(HelpLine(N_("`/remind` a DM if you have not played")))

    @hybrid(
        N_("Get a DM at your hour, on days when you have not played"),
        "[hour|off] [timezone]",
        "18",
        "hour:18",
    )
    async def remind(self, ctx: Context, *, arguments: RemindArguments) -> None:
        hour, zone, guild = arguments.hour, arguments.timezone, joined_server(ctx)
        if arguments.off and (hour is not None or zone):
            raise UsageError(_("Give a time or `off`, but not both."))
        if arguments.off:
            reply = await defer_if_slow(ctx, self._stop(ctx.author.id), private=True)
        else:
            server_id = guild.id if guild else WORLD
            work = self._reminders.set(ctx.author.id, server_id, hour, zone, language())
            reply = _confirmation(await defer_if_slow(ctx, work, private=True))
        await send(ctx, reply, discreet=True)

    @remind.autocomplete("timezone")
    async def _complete_timezone(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        return await timezone_choices(typed)

    async def _press_stop(self, interaction: discord.Interaction) -> None:
        await send_privately_when_ready(interaction, self._stop(interaction.user.id))

    async def _stop(self, user_id: int) -> Reply:
        if await self._reminders.stop(user_id):
            return Reply(_("**Stopped.** `/remind` starts your reminder again."))
        return Reply(_("You have no reminder. `/remind` starts one."))

    async def _send(self, nudge: Nudge, job: Job) -> None:
        poster, reminder = self._bot.poster, nudge.reminder
        await speak(None, reminder.language)
        guild = None if reminder.server_id == WORLD else poster.guild(reminder.server_id)
        if guild:
            async with poster.request():
                await guild.fetch_member(reminder.user_id)  # It is refused if they have left.
        async with poster.request():
            dm = await self._bot.create_dm(discord.Object(reminder.user_id))
        if not (job.is_retry and await poster.find(dm, reminder.due_at, _is_a_nudge)):
            await poster.send(dm, _nudge(nudge, guild), f"remind:{dm.id}:{reminder.due_at}")


def _confirmation(reminder: Reminder) -> Reply:
    if reminder.server_id == WORLD:
        message = N_(
            "**Reminder on.** I will DM you at {hour:02}:00 {zone} if you have not finished the "
            "world daily. Next {when}."
        )
    else:
        message = N_(
            "**Reminder on.** I will DM you at {hour:02}:00 {zone} if you have not finished this "
            "server's daily. Next {when}."
        )
    when = relative_time(reminder.due_at)
    rules = _(
        "You have one reminder, for wherever you last set it. "
        "It ends if your DMs are closed, or after {days} days away.",
        days=DAYS_OF_ABSENCE,
    )
    text = _(message, hour=reminder.hour, zone=code(reminder.timezone), when=when)
    return Reply(f"{text}\n-# {rules}", [_stop_button()])


def _nudge(nudge: Nudge, guild: discord.Guild | None) -> Reply:
    number, when = nudge.day.number, relative_time(nudge.day.ends_at)
    if guild is None:
        text, play = (
            _("**World daily #{number}** is waiting.", number=number),
            play_world(language()),
        )
    else:
        server, play = name(guild.name, LONGEST_SERVER_NAME), play_daily(guild.id, number)
        text = _("**Daily #{number}** is waiting in {server}.", number=number, server=server)
    lines = [f"{text} {_('Next puzzle {when}.', when=when)}"]
    if nudge.is_last:
        lines.append(_("You have been away, so this is the last. `/remind` starts them again."))
    return Reply("\n".join(lines), [play, _stop_button()])


def _stop_button() -> Button:
    return Button(_("Stop reminders"), STOP_REMINDING.of())


def _is_a_nudge(message: discord.Message) -> bool:
    return STOP_REMINDING.of() in {*custom_ids_in(message.components)}
