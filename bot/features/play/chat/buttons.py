"""The buttons that open a game, and an action as a button."""

from collections.abc import Iterable

import discord

from bot.chat.reply import PRIMARY, Button
from bot.features.play.actions import OPEN, PLAY_DAILY
from bot.features.play.rules.view import Action
from bot.locales import _


def buttons_for(actions: Iterable[Action]) -> list[Button]:
    usual = discord.ButtonStyle.secondary
    return [
        Button(action.label, action.button_id, style=PRIMARY if action.is_primary else usual)
        for action in actions
        if action.button_id
    ]


def play_daily(server_id: int, number: int = 0, label: str | None = None) -> Button:
    """Makes a button that opens puzzle `number`, from the archive once it closes. 0 is today's."""
    return Button(label or _("Play"), PLAY_DAILY.of(server_id, number), style=PRIMARY)


def open_game(game_id: int, label: str | None = None) -> Button:
    """Makes a button that opens a game, for its own player only."""
    return Button(label or _("Play"), OPEN.of(game_id), style=PRIMARY)
