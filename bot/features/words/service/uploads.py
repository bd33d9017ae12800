"""Giving a server a list of its own."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from bot.db.session import Session
from bot.engine.words import clip
from bot.features.servers.rules.members import Action, Admin
from bot.features.servers.store import admin_log, servers
from bot.features.words import store
from bot.features.words.rules.errors import WordsError, WordsFault
from bot.features.words.rules.upload import Upload
from bot.features.words.rules.vocabulary import supply_of
from bot.features.words.service.lists import WordsOverview
from bot.features.words.service.upload_process import read_in_subprocess
from bot.features.words.service.vocabularies import Vocabularies
from bot.runtime.context import Runtime
from bot.runtime.workers import BusyError
from bot.wordfiles.options import ReadOptions

SECONDS_TO_DOWNLOAD = 30
MOST_UPLOADS_AT_ONCE = 8  # Each is held in memory until its turn to be read.


@dataclass(frozen=True, slots=True)
class IncomingFile:
    name: str
    size: int
    fetch: Callable[[], Awaitable[bytes]]


class UploadService:
    def __init__(self, runtime: Runtime, vocabularies: Vocabularies) -> None:
        self._database = runtime.database
        self._clock = runtime.clock
        self._vocabularies = vocabularies
        self._reading = asyncio.Lock()  # Uploads are read one at a time, to bound memory.
        self._uploading: set[int] = set()

    async def upload(
        self, admin: Admin, file: IncomingFile, options: ReadOptions
    ) -> tuple[Upload, WordsOverview]:
        """Replaces the server's list. Nothing is stored until it has all been read and tried."""
        if admin.server_id in self._uploading:
            raise WordsError(WordsFault.UPLOAD_IN_PROGRESS)
        if len(self._uploading) >= MOST_UPLOADS_AT_ONCE:
            raise BusyError
        self._uploading.add(admin.server_id)
        try:
            options.check_size(file.size)
            data = await _download(file)
            async with self._reading:
                upload = await read_in_subprocess(data, file.name, options)
            about = store.ListInfo(clip(file.name), upload.words, self._clock())
            return upload, await self._try_and_save(admin, upload, about)
        finally:
            self._uploading.remove(admin.server_id)

    async def _try_and_save(
        self, admin: Admin, upload: Upload, about: store.ListInfo
    ) -> WordsOverview:
        server_id, vocabularies = admin.server_id, self._vocabularies
        rulings, settings = await self._database.read(
            lambda db: (store.rulings(db, server_id), servers.settings(db, server_id))
        )
        count_puzzles = partial(supply_of, settings.length)
        key, supply = await vocabularies.try_list(server_id, upload.packed, rulings, count_puzzles)

        def save(db: Session) -> None:
            if rulings != store.rulings(db, server_id):
                raise WordsError(WordsFault.CHANGED_DURING_UPLOAD)
            servers.ensure(db, server_id)
            store.replace_list(db, server_id, about, upload.packed)
            admin_log.record(db, admin, self._clock(), Action.UPLOAD, detail=about.file_name)

        await vocabularies.change(server_id, save, key)
        return WordsOverview(about, rulings, supply)


async def _download(file: IncomingFile) -> bytes:
    try:
        async with asyncio.timeout(SECONDS_TO_DOWNLOAD):
            return await file.fetch()
    except TimeoutError:
        raise WordsError(WordsFault.DOWNLOAD_TOO_SLOW) from None
