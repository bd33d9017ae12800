"""Showing a form, and reading what someone chose in a menu or filled in."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import ui

from bot.chat.errors import OUT_OF_DATE
from bot.errors import InputError
from bot.locales import _

Field = ui.Item[Any]


async def show_form(
    interaction: discord.Interaction, title: str, custom_id: str, fields: Mapping[str, Field]
) -> None:
    """`fields` maps each label to its box or menu."""
    modal = ui.Modal(title=title, custom_id=custom_id)
    for label, field in fields.items():
        modal.add_item(ui.Label(text=label, component=field))
    modal.stop()  # The router answers it, so discord.py need not remember it.
    await interaction.response.send_modal(modal)


def text_box(custom_id: str, text: str = "", hint: str = "", required: bool = True) -> Field:
    return ui.TextInput(
        custom_id=custom_id,
        default=text or None,
        placeholder=hint or None,
        required=required,
        max_length=100,
    )


def chosen(interaction: discord.Interaction) -> str:
    """The value that was chosen in a message's menu, which is empty if the menu was cleared."""
    return _value_of(_data_with("values", interaction))


def filled_in(interaction: discord.Interaction) -> dict[str, str]:
    """The value of each field of a submitted form, by its custom_id."""
    labels = _data_with("components", interaction)["components"]
    fields = [label["component"] for label in labels]
    return {field["custom_id"]: _value_of(field) for field in fields}


def _data_with(key: str, interaction: discord.Interaction) -> Mapping[str, Any]:
    """Refuses a button that bears the custom_id of a menu or of a form."""
    if interaction.data is None or key not in interaction.data:
        raise InputError(_(OUT_OF_DATE))
    return interaction.data


def _value_of(field: Mapping[str, Any]) -> str:
    return str(field.get("value") or next(iter(field.get("values", ())), ""))
