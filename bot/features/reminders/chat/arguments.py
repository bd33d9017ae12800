"""Reading what is typed after `remind`."""

import re
import unicodedata
from typing import Annotated, Self

from discord.ext import commands

from bot.chat.origin import Context
from bot.chat.typed.dates import unaccented_in_place
from bot.engine.tokens import bare
from bot.features.servers.chat.arguments import HourConverter
from bot.features.servers.chat.hours import hour_and_zone
from bot.locales import N_, _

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
