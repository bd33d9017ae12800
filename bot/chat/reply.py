"""What a message builder returns."""

import gzip
from asyncio import to_thread
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from io import BytesIO

import discord

from bot.locales import _

PRIMARY, DANGER = discord.ButtonStyle.primary, discord.ButtonStyle.danger
SUCCESS = discord.ButtonStyle.success
# A panel's accent only repeats what its text says.
GOLD, GREEN, SLATE = 0xF0B232, 0x23A57F, 0x7F8AA3
FILE_LIMIT = 10 * 2**20


@dataclass(frozen=True, slots=True)
class Button:
    """A button has either a `custom_id` or a `url`."""

    label: str
    custom_id: str | None = None
    disabled: bool = False
    style: discord.ButtonStyle = discord.ButtonStyle.secondary
    url: str | None = None


@dataclass(frozen=True, slots=True)
class Picture:
    png: bytes
    filename: str
    alt_text: str


@dataclass(frozen=True, slots=True)
class Document:
    data: bytes
    filename: str


@dataclass(frozen=True, slots=True)
class Row:
    buttons: Sequence[Button]


class Divider:
    """A line across a panel."""


@dataclass(frozen=True, slots=True)
class Menu:
    """`options` maps each value to its label."""

    custom_id: str
    options: Mapping[str, str]
    chosen: str | None = None
    placeholder: str | None = None


@dataclass(frozen=True, slots=True)
class ChannelMenu:
    custom_id: str
    placeholder: str
    types: Sequence[discord.ChannelType]
    chosen: discord.abc.Snowflake | None


@dataclass(frozen=True, slots=True)
class RoleMenu:
    """A menu of roles, which can be left empty."""

    custom_id: str
    placeholder: str
    chosen: discord.abc.Snowflake | None


Part = str | Picture | Row | Divider | Menu | ChannelMenu | RoleMenu


@dataclass(frozen=True, slots=True)
class Panel:
    """A box in a message, by Components V2. An empty text or row takes no room."""

    parts: Sequence[Part]
    accent: int | None = None


@dataclass(frozen=True, slots=True)
class Reply:
    """A message of plain text, or else of `panels` alone.

    It is never an embed, so it reads the same with any permissions.
    """

    text: str = ""
    buttons: Sequence[Button] = ()
    picture: Picture | None = None
    ping_role_id: int | None = None
    ping_user_id: int | None = None
    documents: Sequence[Document] = ()
    panels: Sequence[Panel] = ()

    @property
    def pictures(self) -> list[Picture]:
        parts = [self.picture, *(part for panel in self.panels for part in panel.parts)]
        return [part for part in parts if isinstance(part, Picture)]

    def without_pictures(self) -> "Reply":
        """Drops the pictures. A plain message says so, while a panel's text has the same facts."""
        if self.picture:
            notice = _("Discord did not accept the picture for this message.")
            return replace(self, text=f"{self.text}\n-# {notice}", picture=None)
        panels = [
            replace(panel, parts=[part for part in panel.parts if not isinstance(part, Picture)])
            for panel in self.panels
        ]
        return replace(self, panels=panels)


def paging(custom_id_of_page: Callable[[int], str], page: int, pages: int) -> list[Button]:
    """Returns the Previous and Next buttons, or no buttons if there is only one page."""
    previous = Button(_("Previous"), custom_id_of_page(max(page - 1, 0)), disabled=page == 0)
    following = Button(_("Next"), custom_id_of_page(page + 1), disabled=page + 1 == pages)
    return [previous, following] if pages > 1 else []


async def document(text: str, filename: str) -> Document | None:
    """Makes a file to attach, compressed if need be. Returns None if it is still too large."""
    return await to_thread(streamed_document, filename, iter([text]))


def streamed_document(filename: str, pieces: Iterator[str]) -> Document | None:
    """Like `document`, but stops reading the text as soon as it is too large."""
    data = bytearray()
    for piece in pieces:
        data += piece.encode()
        if len(data) > FILE_LIMIT:
            break
    else:
        return Document(bytes(data), filename)

    packed = BytesIO()
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6) as packer:
        packer.write(data)
        for piece in pieces:
            packer.write(piece.encode())
            if packed.tell() > FILE_LIMIT:
                break
    return Document(packed.getvalue(), f"{filename}.gz") if packed.tell() <= FILE_LIMIT else None
