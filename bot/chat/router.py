"""Routing buttons and modals by their custom_id.

Nothing is remembered per message, so both keep working after a restart. discord.py's
DynamicItem does that for buttons alone, and only logs their exceptions.
"""

from collections.abc import Awaitable, Callable

import discord

from bot.chat.errors import OUT_OF_DATE, report
from bot.chat.origin import custom_id_of
from bot.custom_ids import CustomId
from bot.errors import InputError
from bot.locales import _

Handler = Callable[..., Awaitable[None]]

ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Router:
    def __init__(self) -> None:
        self.handlers: dict[CustomId, Handler] = {}

    def add(self, form: CustomId, handler: Handler) -> None:
        """`handler` gets the interaction, and the custom_id's fields as keywords."""
        self.handlers[form] = handler

    async def dispatch(self, interaction: discord.Interaction) -> None:
        custom_id = custom_id_of(interaction)
        try:
            for form, handler in self.handlers.items():
                if (fields := form.read(custom_id)) is not None:
                    await handler(interaction, **fields)
                    return
            raise InputError(_(OUT_OF_DATE))
        except Exception as error:
            await report(interaction, error)
