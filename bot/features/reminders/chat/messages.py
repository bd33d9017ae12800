"""A reminder's DM, and the answers to `remind`."""

from urllib.parse import quote

import discord

from bot.chat.layout import custom_ids_in
from bot.chat.markup import code, date_and_time, name, relative_time
from bot.chat.reply import Button, Reply
from bot.custom_ids import CustomId
from bot.features.play.chat.buttons import play_daily
from bot.features.reminders.rules import DAYS_OF_ABSENCE, WORLD, Reminder, ReminderDM
from bot.features.world.chat import play_world
from bot.locales import N_, _, language

STOP_REMINDING = CustomId("remind:stop")
REMIND_AGAIN = CustomId("remind:again", server=int, hour=int, zone=str)
LONGEST_SERVER_NAME = 60


def no_reminder() -> Reply:
    return Reply(
        _(
            "You have no reminder. "
            "Use `/remind` in a server for that server's daily, or in a DM for the world daily."
        )
    )


def stopped(reminder: Reminder) -> Reply:
    return Reply(_("**Stopped.** I will send no more reminders."), [_again_button(reminder)])


def confirmation(reminder: Reminder, other_server: str | None) -> Reply:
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


def dm_message(content: ReminderDM, guild: discord.Guild | None) -> Reply:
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


def is_a_reminder(message: discord.Message) -> bool:
    custom_ids = custom_ids_in(message.components)
    return any(each == STOP_REMINDING.of() or REMIND_AGAIN.read(each) for each in custom_ids)
