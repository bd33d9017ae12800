"""Reading which results a moderator means, and why."""

import re
from typing import Self

from discord.ext import commands

from bot.chat.markup import code
from bot.chat.origin import Context
from bot.errors import UsageError
from bot.locales import N_, _

REASON_HELP = N_("Why, for the log")

_RANGE = re.compile(
    r"(?:(?:for|from|puzzles?|daily|days?|number)[: ]+)*"
    r"(?:today|#?(?P<first>\d{1,9})(?: ?(?:[-–—]|\.\.|to:?|through) ?#?(?P<last>\d{1,9}))?)"
    r"(?:[.,:!]|$| )",
    re.I,
)
# Text with any of this may be meant to name puzzles, so it must not pass for a reason.
_NOT_A_REASON = re.compile(
    r"\d|^\W*(all|everything|last|to|one|two|three)\b|\b(\w*days?|weeks?|months?)\b", re.I
)


class CorrectionArguments(commands.FlagConverter):
    """By prefix these look like "12", "3-7 used a solver" or "used a solver"."""

    number: int | None = commands.flag(
        default=None,
        description=N_("The puzzle's number. Otherwise today's, or to restore, those voided last"),
    )
    to: int | None = commands.flag(default=None, description=N_("The last number of a range"))
    reason: str = commands.flag(default="", description=REASON_HELP)

    @classmethod
    async def convert(cls, ctx: Context, argument: str) -> Self:
        self, found = cls(), _RANGE.match(text := argument.strip())
        rest = text[found.end() :] if found else text
        if _NOT_A_REASON.search(re.split(r"(?i)reason:", rest)[0]):
            raise UsageError(
                _(
                    "{text} is not the number of a puzzle, or a range such as 3-7. "
                    "If it is a reason, put `reason:` before it.",
                    text=code(text),
                )
            )
        self.number = int(found["first"]) if found and found["first"] else None
        self.to = int(found["last"]) if found and found["last"] else None
        self.reason = typed_reason(rest)
        return self


def typed_reason(text: str) -> str:
    return re.sub(r"(?i)^reason:", "", text.strip()).strip()
