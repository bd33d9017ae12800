"""What a message builder returns."""

from collections.abc import Sequence
from dataclasses import dataclass

import discord


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    custom_id: str
    disabled: bool = False
    style: discord.ButtonStyle = discord.ButtonStyle.secondary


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
class Reply:
    """Plain message text and never an embed, so it reads the same with any permissions."""

    text: str
    buttons: Sequence[Button] = ()
    picture: Picture | None = None
    ping_role_id: int | None = None
    ping_user_id: int | None = None
    documents: Sequence[Document] = ()
