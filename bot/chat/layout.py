"""A reply as the arguments of discord.py's send and edit methods."""

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from typing import Any

import discord
from discord import ui

from bot.chat.markup import first_that_fits
from bot.chat.reply import Button, ChannelMenu, Divider, Menu, Panel, Picture, Reply, RoleMenu, Row

ALT_TEXT_LIMIT = 1024
BUTTONS_IN_A_ROW = 5


def as_message(reply: Reply) -> dict[str, Any]:
    message: dict[str, Any] = {}
    if reply.panels:
        message["view"] = _view(ui.LayoutView(), map(_container, reply.panels))
    else:
        message["content"] = first_that_fits(reply.text)
        if reply.buttons:
            message["view"] = _view(ui.View(), map(_button, reply.buttons))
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
    """Pass `is_laid_out` if the message has panels, since Discord never lets it be plain again.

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


def _view(view: ui.View | ui.LayoutView, items: Iterable[ui.Item[Any]]) -> ui.View | ui.LayoutView:
    for item in items:
        view.add_item(item)
    view.stop()  # The router answers presses, so discord.py need not keep the view.
    return view


def _container(panel: Panel) -> ui.Container[Any]:
    items: list[ui.Item[Any]] = []
    for part in panel.parts:
        match part:
            case str() if part:
                items.append(ui.TextDisplay(part))
            case Picture(filename=filename, alt_text=alt_text):
                url, description = f"attachment://{filename}", alt_text[:ALT_TEXT_LIMIT]
                items.append(
                    ui.MediaGallery(discord.MediaGalleryItem(url, description=description))
                )
            case Divider():
                items.append(ui.Separator())
            case Row(buttons):
                for at in range(0, len(buttons), BUTTONS_IN_A_ROW):
                    items.append(ui.ActionRow(*map(_button, buttons[at : at + BUTTONS_IN_A_ROW])))
            case Menu() | ChannelMenu() | RoleMenu():
                items.append(ui.ActionRow(as_select(part)))
    return ui.Container(*items, accent_colour=panel.accent)


def _button(button: Button) -> ui.Button[Any]:
    return ui.Button(
        label=button.label,
        custom_id=button.custom_id,
        url=button.url,
        style=button.style,
        disabled=button.disabled,
    )
