"""Reading how long a race is to be."""

import re
from typing import Self

from discord.ext import commands

from bot.chat.markup import code
from bot.chat.origin import Context
from bot.engine.tokens import plain_text
from bot.errors import UsageError
from bot.features.races.rules import USUAL_ROUNDS, USUAL_SECONDS
from bot.locales import N_, _, language
from bot.locales.catalogues import catalogue
from bot.runtime.clock import MINUTE

_FILLERS = {"of", "x", "and", "with", "each", "de", "à", "zu", "je", "a"}
_UNITS = {"rounds": ("rounds", 1), "seconds": ("seconds", 1), "secs": ("seconds", 1)}
_UNITS |= dict.fromkeys(("minutes", "mins", "minutos", "minuten"), ("seconds", MINUTE))


class RaceArguments(commands.FlagConverter):
    """By prefix these look like "3 60", "3 rounds of 60 seconds", "2 min" or "seconds:45"."""

    rounds: int = commands.flag(
        default=USUAL_ROUNDS, description=N_("How many rounds, from 1 to 10. The default is 5")
    )
    seconds: int = commands.flag(
        default=USUAL_SECONDS,
        description=N_("Seconds for each round, from 20 to 300. The default is 90"),
    )

    @classmethod
    async def convert(cls, ctx: Context, argument: str) -> Self:
        self, given = cls(), _amounts_in(argument)
        if given is None:
            raise UsageError(
                _(
                    "I did not understand {text}. "
                    "Give the number of rounds, then the seconds for each round.",
                    text=code(argument),
                )
            )
        self.rounds = given.get("rounds", USUAL_ROUNDS)
        self.seconds = given.get("seconds", USUAL_SECONDS)
        return self


def _amounts_in(text: str) -> dict[str, int] | None:
    """A number is named by the unit on either side of it, or else takes the first free place."""
    if re.search(r"-\d|\d[.,:]\d", text):
        return None
    tokens = re.findall(r"\d{1,6}|[^\W\d_]+", plain_text(text).lower())
    tokens = [token for token in tokens if token not in _FILLERS]
    unit_comes_first = bool(tokens) and not tokens[0].isdecimal()
    if unit_comes_first:
        tokens.reverse()
    named: dict[str, int] = {}
    bare: list[int] = []
    while tokens:
        if not (number := tokens.pop(0)).isdecimal():
            return None
        if not tokens or tokens[0].isdecimal():
            bare.append(int(number))
        elif (unit := _unit(tokens.pop(0))) and unit[0] not in named:
            named[unit[0]] = int(number) * unit[1]
        else:
            return None
    free = [name for name in ("rounds", "seconds") if name not in named]
    return named | dict(zip(free, bare, strict=False)) if len(bare) <= len(free) else None


def _unit(word: str) -> tuple[str, int] | None:
    """Any beginning of a unit's name will do, in English or in the server's language."""
    translated = catalogue(language()).name
    names = _UNITS | {translated(name): _UNITS[name] for name in ("rounds", "seconds")}
    return next((unit for name, unit in names.items() if name.startswith(word)), None)
