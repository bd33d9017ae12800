"""Text as a file to attach."""

import gzip
from asyncio import to_thread
from collections.abc import Mapping

from bot.chat.messages.reply import Document

FILE_LIMIT = 10 * 2**20


async def document(text: str, filename: str) -> Document | None:
    """Compressed if Discord would not take it otherwise. None if not even then."""
    return await to_thread(_document, text, filename)


async def documents(texts: Mapping[str, str]) -> list[Document]:
    """By file name. Those that are too large are left out."""
    return [file for name, text in texts.items() if (file := await document(text, name))]


def _document(text: str, filename: str) -> Document | None:
    data = text.encode()
    if len(data) > FILE_LIMIT:
        data, filename = gzip.compress(data, 6), f"{filename}.gz"
    return Document(data, filename) if len(data) <= FILE_LIMIT else None
