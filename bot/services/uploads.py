"""Giving a server a list of its own."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from bot.core.moderation import Action, Admin
from bot.core.upload import Upload
from bot.db.database import Database
from bot.db.session import Session
from bot.engine.words import clip
from bot.errors import InputError, LimitError, WordListError
from bot.runtime.clock import Clock
from bot.services.upload_process import read_apart
from bot.services.vocabularies import Vocabularies
from bot.services.words import WordsOverview, supply_of
from bot.storage import admin_actions, servers, word_lists
from bot.wordfiles.options import ReadOptions


@dataclass(frozen=True, slots=True)
class IncomingFile:
    name: str
    size: int
    fetch: Callable[[], Awaitable[bytes]]


class UploadService:
    def __init__(self, database: Database, vocabularies: Vocabularies, clock: Clock) -> None:
        self._database = database
        self._vocabularies = vocabularies
        self._clock = clock
        self._reading = asyncio.Lock()  # One at a time, which bounds the memory.
        self._uploading: set[int] = set()

    async def upload(
        self, admin: Admin, file: IncomingFile, options: ReadOptions
    ) -> tuple[Upload, WordsOverview]:
        """Nothing is stored until the whole list has been read and tried."""
        if admin.server_id in self._uploading:
            raise InputError("I am still reading this server's last upload.")
        self._uploading.add(admin.server_id)
        try:
            options.check_size(file.size)
            async with self._reading:
                upload = await read_apart(await file.fetch(), file.name, options)
            about = word_lists.ListInfo(clip(file.name), upload.words, self._clock())
            return upload, await self._adopt(admin, upload, about)
        except WordListError as error:
            cause, *texts = [str(error)] if isinstance(error, LimitError) else error.args
            sentence = (
                f"I cannot use {{}}: {cause[0].lower()}{cause[1:]} Your words are as they were."
            )
            raise WordListError(sentence, file.name, *texts) from None
        finally:
            self._uploading.remove(admin.server_id)

    async def _adopt(
        self, admin: Admin, upload: Upload, about: word_lists.ListInfo
    ) -> WordsOverview:
        server_id, vocabularies = admin.server_id, self._vocabularies
        rulings, settings = await self._database.read(
            lambda db: (word_lists.rulings(db, server_id), servers.settings(db, server_id))
        )
        trial = await asyncio.to_thread(vocabularies.built_in.for_server, upload.packed, rulings)
        supply = await vocabularies.try_out(trial, partial(supply_of, settings.length))

        def store(db: Session) -> None:
            if rulings != word_lists.rulings(db, server_id):
                raise InputError("A word was allowed or blocked meanwhile. Please upload it again.")
            servers.ensure(db, server_id)
            word_lists.replace_list(db, server_id, about, upload.packed)
            admin_actions.record(db, admin, self._clock(), Action.UPLOAD, detail=about.file_name)

        await vocabularies.change(server_id, store, ready=trial)
        return WordsOverview(about, rulings, supply)
