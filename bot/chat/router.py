"""Routing buttons and modals by their custom_id.

Nothing is remembered per message, so both keep working after a restart. discord.py's
DynamicItem does that for buttons alone, and only logs their exceptions.
"""

import re
from collections.abc import Awaitable, Callable

import discord

from bot.chat.errors import OUT_OF_DATE, report
from bot.chat.origin import custom_id_of
from bot.errors import InputError

Handler = Callable[..., Awaitable[None]]

ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Router:
    def __init__(self) -> None:
        self._handlers: dict[re.Pattern[str], Handler] = {}

    @property
    def patterns(self) -> list[re.Pattern[str]]:
        return [*self._handlers]

    def add(self, pattern: re.Pattern[str], handler: Handler) -> None:
        """`handler` gets the interaction, and the pattern's named groups as keywords."""
        self._handlers[pattern] = handler

    async def dispatch(self, interaction: discord.Interaction) -> None:
        custom_id = custom_id_of(interaction)
        try:
            for pattern, handler in self._handlers.items():
                if match := pattern.fullmatch(custom_id):
                    await handler(interaction, **match.groupdict())
                    return
            raise InputError(OUT_OF_DATE)
        except Exception as error:
            await report(interaction, error)
