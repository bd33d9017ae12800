"""Answers to a change of settings."""

from bot.chat.markup import code, date_and_time, relative_time
from bot.chat.reply import Button, Reply
from bot.custom_ids import CustomId
from bot.features.servers.rules.settings import (
    LANGUAGE,
    PUZZLE_HOUR,
    TIMEZONE,
    Changes,
    HourError,
    LongWait,
)
from bot.features.servers.rules.timezones import TimezoneError
from bot.locales import _, one_of

SAVE_HOUR = CustomId("settings:save-hour", hour=int)
# A colon ends a field, so an offset has none here, as in UTC+0530.
SAVE_ZONE = CustomId("settings:save-zone", zone=str)
SAVE_SCHEDULE = CustomId("settings:schedule", hour=int, zone=str)
MOST_ZONES_OFFERED = 8


def saved(changes: Changes) -> str:
    if LANGUAGE in changes:
        return _("**Saved.** The daily changes language from its next puzzle. Scores are kept.")
    return _("**Saved.**")


def long_wait_question(wait: LongWait) -> Reply:
    hour, zone = wait.settings[PUZZLE_HOUR], wait.settings[TIMEZONE]
    text = _(
        "**Not saved yet.** With new puzzles at {hour:02}:00 {zone}, the next one would start "
        "{then}, on {date}. Without this change, it starts {planned}.\n"
        "-# Each date has only one puzzle, so today's would stay open longer than usual.",
        hour=hour,
        zone=code(zone),
        then=relative_time(wait.then),
        date=date_and_time(wait.then),
        planned=relative_time(wait.planned),
    )
    return Reply(text, [Button(_("Save it anyway"), _save_anyway_id(wait))])


def _save_anyway_id(wait: LongWait) -> str:
    """Names only the settings that were asked for, so the button undoes no later change."""
    hour, zone = wait.settings[PUZZLE_HOUR], wait.settings[TIMEZONE].replace(":", "")
    if TIMEZONE not in wait.changes:
        return SAVE_HOUR.of(hour)
    return SAVE_SCHEDULE.of(hour, zone) if PUZZLE_HOUR in wait.changes else SAVE_ZONE.of(zone)


def bad_hour(error: HourError) -> str:
    if error.could_be:
        hours = one_of([code(f"{hour:02}:00") for hour in error.could_be])
        return _(
            "{text} can mean {hours}. Type the one you mean.", text=code(error.text), hours=hours
        )
    return _("{text} is not a whole hour from 0 to 23.", text=code(error.text))


def bad_timezone(error: TimezoneError) -> str:
    if error.suggestions:
        zones = one_of([code(zone) for zone in error.suggestions[:MOST_ZONES_OFFERED]])
        return _(
            "I do not know the time zone {text}. Did you mean {zones}?",
            text=code(error.text),
            zones=zones,
        )
    return _(
        "I do not know the time zone {text}. "
        "Try a large city, an offset such as UTC+2, or pick from the slash command's list.",
        text=code(error.text),
    )
