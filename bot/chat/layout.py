"""A reply as the arguments of discord.py's send and edit methods."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any

import discord
from discord import ComponentType, ui

from bot.chat.internals import Component, ReadyView, component_of
from bot.chat.markup import first_that_fits
from bot.chat.reply import Button, ChannelMenu, Divider, Menu, Panel, Picture, Reply, RoleMenu, Row

ALT_TEXT_LIMIT = 1024
BUTTONS_IN_A_ROW = 5
ROW = ComponentType.action_row.value
BUTTON = ComponentType.button.value
TEXT = ComponentType.text_display.value
GALLERY = ComponentType.media_gallery.value
SEPARATOR = ComponentType.separator.value
CONTAINER = ComponentType.container.value


def as_message(reply: Reply) -> dict[str, Any]:
    message: dict[str, Any] = {}
    if reply.panels:
        message["view"] = ReadyView([*map(_container, reply.panels)], is_laid_out=True)
    else:
        message["content"] = first_that_fits(reply.text)
        if reply.buttons:
            message["view"] = ReadyView(_rows(reply.buttons), is_laid_out=False)
    if reply.ping_role_id or reply.ping_user_id:
        message["allowed_mentions"] = discord.AllowedMentions(
            everyone=False,
            users=[discord.Object(reply.ping_user_id)] if reply.ping_user_id else False,
            roles=[discord.Object(reply.ping_role_id)] if reply.ping_role_id else False,
        )
    files = [discord.File(BytesIO(each.data), each.filename) for each in reply.documents]
    for picture in reply.pictures:
        alt_text = picture.alt_text[:ALT_TEXT_LIMIT]
        files.append(discord.File(BytesIO(picture.png), picture.filename, description=alt_text))
    return {**message, "files": files} if files else message


def as_edit(reply: Reply, is_laid_out: bool = False) -> dict[str, Any]:
    """`is_laid_out` says that the message has panels now, since it can then never be plain again.

    A plain message can gain panels, but only in an edit that clears its text.
    """
    if is_laid_out and not reply.panels:
        picture = [reply.picture] if reply.picture else []
        reply = Reply(panels=[Panel([reply.text, *picture, Row(reply.buttons)])])
    edit: dict[str, Any] = {"content": None, "view": None, **as_message(reply)}
    edit["attachments"] = edit.pop("files", [])
    return edit


def custom_ids_in(components: Sequence[object]) -> Iterator[str]:
    for component in components:
        yield from custom_ids_in(getattr(component, "children", ()))
        if custom_id := getattr(component, "custom_id", None):
            yield custom_id


def as_select(menu: Menu | ChannelMenu | RoleMenu) -> ui.Item[Any]:
    shared: dict[str, Any] = {"custom_id": menu.custom_id, "placeholder": menu.placeholder}
    if isinstance(menu, Menu):
        options = [
            discord.SelectOption(label=label, value=value, default=value == menu.chosen)
            for value, label in menu.options.items()
        ]
        return ui.Select(options=options, **shared)
    chosen = [discord.Object(menu.chosen.id)] if menu.chosen else []
    if isinstance(menu, ChannelMenu):
        return ui.ChannelSelect(channel_types=[*menu.types], default_values=chosen, **shared)
    return ui.RoleSelect(min_values=0, default_values=chosen, **shared)


def _container(panel: Panel) -> Component:
    inner: list[Component] = []
    for part in panel.parts:
        match part:
            case str() if part:
                inner.append({"type": TEXT, "content": part})
            case Picture(filename=filename, alt_text=alt_text):
                media = {"url": f"attachment://{filename}"}
                item = {"media": media, "description": alt_text[:ALT_TEXT_LIMIT]}
                inner.append({"type": GALLERY, "items": [item]})
            case Divider():
                inner.append({"type": SEPARATOR})
            case Row(buttons):
                inner += _rows(buttons)
            case Menu() | ChannelMenu() | RoleMenu():
                inner.append({"type": ROW, "components": [component_of(as_select(part))]})
    return {"type": CONTAINER, "components": inner, "accent_color": panel.accent}


def _rows(buttons: Sequence[Button]) -> list[Component]:
    return [
        {"type": ROW, "components": [*map(_button, buttons[at : at + BUTTONS_IN_A_ROW])]}
        for at in range(0, len(buttons), BUTTONS_IN_A_ROW)
    ]


def _button(button: Button) -> Component:
    shared = {"type": BUTTON, "label": button.label, "disabled": button.disabled}
    if button.url:
        return {**shared, "url": button.url, "style": discord.ButtonStyle.link.value}
    return {**shared, "custom_id": button.custom_id, "style": button.style.value}
