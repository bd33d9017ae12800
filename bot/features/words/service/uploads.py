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
from bot.features.words.rules.rulings import Rulings
from bot.features.words.rules.upload import EncodingGuess, Upload
from bot.features.words.rules.vocabulary import supply_of
from bot.features.words.service.lists import WordsOverview, stored_words
from bot.features.words.service.upload_process import read_in_subprocess
from bot.features.words.service.vocabularies import Vocabularies
from bot.runtime.context import Runtime
from bot.runtime.in_progress import InProgress
from bot.wordfiles.options import ReadOptions

SECONDS_TO_DOWNLOAD = 30
MOST_UPLOADS_AT_ONCE = 8  # Each is held in memory until its turn to be read.


@dataclass(frozen=True, slots=True)
class IncomingFile:
    name: str
    size: int
    fetch: Callable[[], Awaitable[bytes]]


@dataclass(frozen=True, slots=True)
class CheckedList:
    """A list that is ready to save, as long as `replaces` and the rulings are still the same."""

    upload: Upload
    key: str
    overview: WordsOverview
    replaces: store.ListInfo | None


class UploadService:
    """Reads, checks and indexes a whole list before any of it is stored."""

    def __init__(self, runtime: Runtime, vocabularies: Vocabularies) -> None:
        self._database = runtime.database
        self._clock = runtime.clock
        self._vocabularies = vocabularies
        self._reading = asyncio.Lock()  # Uploads are read one at a time, to bound memory.
        self._uploading = InProgress(MOST_UPLOADS_AT_ONCE)

    async def read(
        self, server_id: int, file: IncomingFile, options: ReadOptions
    ) -> CheckedList | Rulings | EncodingGuess:
        if server_id in self._uploading:
            raise WordsError(WordsFault.UPLOAD_IN_PROGRESS)
        with self._uploading.running_for(server_id):
            options.check_size(file.size)
            data = await _download(file)
            async with self._reading:
                language = self._vocabularies.server_language(server_id)
                found = await read_in_subprocess(data, file.name, options, language)
            if not isinstance(found, Upload):
                return found
            return await self._check(server_id, found, clip(file.name))

    async def save(self, admin: Admin, checked: CheckedList) -> WordsOverview:
        server_id, overview, about = admin.server_id, checked.overview, checked.overview.own_list
        assert about

        def replace(db: Session) -> None:
            held = store.info(db, server_id), store.rulings(db, server_id)
            if held != (checked.replaces, overview.rulings):
                raise WordsError(WordsFault.CHANGED_DURING_UPLOAD)
            servers.ensure(db, server_id)
            store.replace_list(db, server_id, about, checked.upload.packed, checked.key)
            admin_log.record(db, admin, self._clock(), Action.UPLOAD, detail=about.file_name)

        await self._vocabularies.change(server_id, replace)
        return overview

    async def _check(self, server_id: int, upload: Upload, file_name: str) -> CheckedList:
        old_list, rulings, length = await self._database.read(partial(stored_words, server_id))
        key, supply = await self._vocabularies.use_unsaved(
            server_id, upload, rulings, partial(supply_of, length)
        )
        about = store.ListInfo(file_name, upload.words, self._clock(), upload.language)
        return CheckedList(upload, key, WordsOverview(about, rulings, supply), old_list)


async def _download(file: IncomingFile) -> bytes:
    try:
        async with asyncio.timeout(SECONDS_TO_DOWNLOAD):
            return await file.fetch()
    except TimeoutError:
        raise WordsError(WordsFault.DOWNLOAD_TOO_SLOW) from None
