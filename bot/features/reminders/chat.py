"""`remind`, and its DM."""

import re
import unicodedata
from functools import partial
from typing import Annotated, Self
from urllib.parse import quote, unquote

import discord
from discord.app_commands import Choice
from discord.ext import commands

from bot.chat.client import HelpLine, Topic, WordLadderBot
from bot.chat.commands import hybrid
from bot.chat.layout import custom_ids_in
from bot.chat.markup import code, date_and_time, name, relative_time
from bot.chat.origin import Context, joined_server
from bot.chat.replies import defer_if_slow, send, send_privately_when_ready
from bot.chat.reply import Button, Reply
from bot.chat.typed.dates import unaccented_in_place
from bot.custom_ids import CustomId
from bot.engine.tokens import bare
from bot.errors import UsageError
from bot.features.play.chat.buttons import play_daily
from bot.features.play.chat.lobby import player_in
from bot.features.reminders.rules import DAYS_OF_ABSENCE, WORLD, Reminder, ReminderDM
from bot.features.reminders.service import ReminderService
from bot.features.reminders.store import REMIND, REMIND_OF_WORLD
from bot.features.servers.chat.arguments import HourConverter, timezone_choices
from bot.features.servers.chat.hours import hour_and_zone, parse_hour
from bot.features.world.chat import play_world
from bot.locales import N_, _, language, set_language
from bot.runtime.delivery import Problem, RefusedError
from bot.runtime.jobs import Job

STOP_REMINDING = CustomId("remind:stop")
REMIND_AGAIN = CustomId("remind:again", server=int, hour=int, zone=str)
LONGEST_SERVER_NAME = 60
_IN_A_PLACE = re.compile(r"\bin\b(?! *(?:\d|the\b|der\b))", re.I)
# Each of these is a list of what people type after the command.
_NEEDLESS = N_("me, on, please, daily, every day, everyday, each day")
_STOPPING = N_("off, stop, no, none, cancel, disable")
_ASKING = N_("status, show, check, info, list, when")


class RemindArguments(commands.FlagConverter):
    """By prefix these look like "18", "me at 6pm new york", "status" or "off"."""

    hour: Annotated[int | None, HourConverter] = commands.flag(
        default=None, description=N_("The hour, from 0 to 23")
    )
    off: bool = commands.flag(default=False, description=N_("Stop reminding me"))
    timezone: str | None = commands.flag(
        default=None, description=N_("Your time zone, if it is not the server's")
    )

    is_question = False

    @classmethod
    async def convert(cls, ctx: Context, argument: str) -> Self:
        self, text = cls(), _without_needless_words(argument)
        word = unaccented_in_place(bare(text)).strip()
        self.off = word in _phrases(_STOPPING)
        self.is_question = word in _phrases(_ASKING) or (not word and "?" in text)
        is_time = not (self.off or self.is_question)
        self.hour, self.timezone = hour_and_zone(text) if is_time else (None, None)
        return self


def _phrases(message: str) -> list[str]:
    """The items of a list in the reader's language and in English, without their accents."""
    return unaccented_in_place(f"{_(message)}, {message}").split(", ")


def _without_needless_words(typed: str) -> str:
    text = unicodedata.normalize("NFC", typed)
    needless = "|".join(map(re.escape, _phrases(_NEEDLESS)))
    for found in reversed([*re.finditer(rf"\b(?:{needless})\b", unaccented_in_place(text))]):
        text = text[: found.start()] + text[found.end() :]
    return _IN_A_PLACE.sub("", text)


class RemindersCog(commands.Cog):
    def __init__(self, bot: WordLadderBot, reminders: ReminderService) -> None:
        self._bot = bot
        self._reminders = reminders
        for kind in (REMIND, REMIND_OF_WORLD):
            bot.jobs.handle(kind, partial(reminders.remind, self._send))
        bot.router.add(STOP_REMINDING, self._press_stop)
        bot.router.add(REMIND_AGAIN, self._press_again)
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
        return await self._describe(reminder, here) if reminder else _no_reminder()

    async def _stop(self, user_id: int) -> Reply:
        if reminder := await self._reminders.stop(user_id):
            return Reply(
                _("**Stopped.** I will send no more reminders."), [_again_button(reminder)]
            )
        return _no_reminder()

    async def _describe(self, reminder: Reminder, here: int) -> Reply:
        """A server is named only in a DM, where nobody else can learn that the player is in it."""
        if reminder.server_id in (WORLD, here):
            return _confirmation(reminder, None)
        guild = None if here else await self._bot.lookups.joined_server(reminder.server_id)
        server = name(guild.name, LONGEST_SERVER_NAME) if guild else _("another server")
        return _confirmation(reminder, server)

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
        if not (job.is_retry and await poster.find(dm, reminder.due_at, _is_a_reminder)):
            await poster.send(dm, _dm_message(content, guild), f"remind:{dm.id}:{reminder.due_at}")


def _no_reminder() -> Reply:
    return Reply(
        _(
            "You have no reminder. "
            "Use `/remind` in a server for that server's daily, or in a DM for the world daily."
        )
    )


def _confirmation(reminder: Reminder, other_server: str | None) -> Reply:
    if reminder.server_id == WORLD:
        message = N_(
            "**Reminder on.** I will DM you at {hour:02}:00 {zone} if you have not finished the "
            "world daily. The next reminder is {when}."
        )
    elif other_server:
        message = N_(
            "**Reminder on.** I will DM you at {hour:02}:00 {zone} if you have not finished the "
            "daily in {server}. The next reminder is {when}."
        )
    else:
        message = N_(
            "**Reminder on.** I will DM you at {hour:02}:00 {zone} if you have not finished "
            "this server's daily. The next reminder is {when}."
        )
    when = relative_time(reminder.due_at)
    rules = _(
        "You can have one reminder, so a new one replaces the old. "
        "It stops if your DMs are closed, or if you do not play for {days} days.",
        days=DAYS_OF_ABSENCE,
    )
    text = _(
        message, hour=reminder.hour, zone=code(reminder.timezone), when=when, server=other_server
    )
    return Reply(f"{text}\n-# {rules}", [_stop_button()])


def _dm_message(content: ReminderDM, guild: discord.Guild | None) -> Reply:
    number, when = content.day.number, date_and_time(content.day.ends_at)
    if guild is None:
        play = play_world(language())
        text = _("**World daily #{number}** is waiting.", number=number)
    else:
        server, play = name(guild.name, LONGEST_SERVER_NAME), play_daily(guild.id, number)
        text = _("**Daily #{number}** is waiting in {server}.", number=number, server=server)
    text += " " + _("Open until {when}.", when=when)
    if content.is_last:
        text += "\n" + _("You have not played for a while, so this is the last reminder.")
    return Reply(
        text, [play, _again_button(content.reminder) if content.is_last else _stop_button()]
    )


def _stop_button() -> Button:
    return Button(_("Stop reminders"), STOP_REMINDING.of())


def _again_button(reminder: Reminder) -> Button:
    """It carries the whole reminder, since none is stored once it has ended."""
    zone = quote(reminder.timezone)  # An offset has a colon, which a custom_id's field cannot.
    return Button(_("Remind me again"), REMIND_AGAIN.of(reminder.server_id, reminder.hour, zone))


def _is_a_reminder(message: discord.Message) -> bool:
    custom_ids = custom_ids_in(message.components)
    return any(each == STOP_REMINDING.of() or REMIND_AGAIN.read(each) for each in custom_ids)
