"""The buttons that several kinds of message carry."""

import re

import discord

from bot.chat.messages.reply import Button

DAILY_BUTTON = re.compile(r"daily:play:(?P<server>\d+):(?P<number>\d+)")
PRACTICE_BUTTON = re.compile(r"practice:play:(?P<length>\d+):(?P<par>\d+)")
OPEN_BUTTON = re.compile(r"game:open:(?P<game>\d+)")

PRIMARY, DANGER = discord.ButtonStyle.primary, discord.ButtonStyle.danger


def paging(route: str, page: int, pages: int) -> list[Button]:
    """Each custom_id is `route` and the page that it leads to. One page needs none."""
    previous = Button("Previous", f"{route}:{max(page - 1, 0)}", disabled=page == 0)
    following = Button("Next", f"{route}:{page + 1}", disabled=page + 1 == pages)
    return [previous, following] if pages > 1 else []


def play_daily(server_id: int, number: int = 0) -> Button:
    """Opens today's puzzle, unless the player can still finish that `number`."""
    return Button("Play", f"daily:play:{server_id}:{number}", style=PRIMARY)


def play_practice(label: str, length: int = 0, par: int = 0) -> Button:
    """0 stands for the usual length, or par."""
    return Button(label, f"practice:play:{length}:{par}")


def open_game(game_id: int, label: str = "Play") -> Button:
    """Only the game's player can use it."""
    return Button(label, f"game:open:{game_id}", style=PRIMARY)
