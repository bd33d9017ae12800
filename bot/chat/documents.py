"""Text as a file to attach."""

from asyncio import to_thread
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from bot.chat.replies import Document

FILE_LIMIT = 10 * 2**20


async def document(text: str, filename: str) -> Document | None:
    """Zipped if Discord would not take it otherwise. None if not even then."""
    return await to_thread(_document, text, filename)


def _document(text: str, filename: str) -> Document | None:
    data = text.encode()
    if len(data) > FILE_LIMIT:
        with ZipFile(zipped := BytesIO(), "w", ZIP_DEFLATED) as archive:
            archive.writestr(filename, data)
        data, filename = zipped.getvalue(), f"{filename}.zip"
    return Document(data, filename) if len(data) <= FILE_LIMIT else None
