"""Numbers with their units, as several front ends show them."""

from bot.locales import ngettext


def steps(n: int) -> str:
    return ngettext("{n} step", "{n} steps", n)


def shortest_ladders(n: int) -> str:
    return ngettext("{n} shortest ladder", "{n} shortest ladders", n)


def hints(n: int) -> str:
    return ngettext("{n} hint", "{n} hints", n)


def points(n: int) -> str:
    return ngettext("{n} point", "{n} points", n)


def short_points(n: int) -> str:
    return ngettext("{n} pt", "{n} pts", n)


def days(n: int) -> str:
    return ngettext("{n} day", "{n} days", n)
