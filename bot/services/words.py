"""A server's own words: its list, and its admins' rulings."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from bot.core.audit import Action, Admin
from bot.core.calendar import Clock
from bot.core.errors import InputError, WordListError
from bot.core.phrases import clip
from bot.core.puzzles import LENGTHS
from bot.core.reader import ReadOptions
from bot.core.rulings import Rulings, words_to_rule_on
from bot.core.upload import Upload, as_file
from bot.core.vocabulary import Vocabulary
from bot.services.upload_process import read_apart
from bot.services.vocabularies import Vocabularies
from bot.storage import admin_actions, servers, word_lists
from bot.storage.database import Database


@dataclass(frozen=True, slots=True)
class IncomingFile:
    name: str
    size: int
    fetch: Callable[[], Awaitable[bytes]]


@dataclass(frozen=True, slots=True)
class Supply:
    """`puzzles` counts the fair ones by length. The daily has `length` letters, though the
    settings ask for `wanted_length`, and one of `dailies` pairs at these `pars`.
    """

    puzzles: dict[int, int]
    wanted_length: int
    length: int
    pars: list[int]
    dailies: int


@dataclass(frozen=True, slots=True)
class WordsOverview:
    own_list: word_lists.ListInfo | None
    rulings: Rulings
    supply: Supply


@dataclass(frozen=True, slots=True)
class Dropped:
    """What a reset took away. `file` is the list, fit to upload again."""

    rulings: Rulings
    own_list: word_lists.ListInfo | None = None
    file: str = ""


class WordsService:
    def __init__(self, database: Database, vocabularies: Vocabularies, clock: Clock) -> None:
        self._database = database
        self._vocabularies = vocabularies
        self._clock = clock
        self._reading = asyncio.Lock()
        self._uploading: set[int] = set()

    async def overview(self, server_id: int) -> WordsOverview:
        async with self._database.read() as db:
            own_list = await word_lists.info(db, server_id)
            rulings = await word_lists.rulings(db, server_id)
            length = (await servers.settings(db, server_id)).length
        supply = await self._vocabularies.use(server_id, partial(_supply, length))
        return WordsOverview(own_list, rulings, supply)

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
            raise error.within(
                "I cannot use {}: ", file.name, " Your words are as they were."
            ) from None
        finally:
            self._uploading.remove(admin.server_id)

    async def rule(self, admin: Admin, text: str, is_allowed: bool) -> dict[str, bool]:
        """Each word, with whether it was a word here before."""
        words, server_id = words_to_rule_on(text), admin.server_id
        before = await self._vocabularies.use(
            server_id, lambda vocabulary: {word: word in vocabulary.lexicon for word in words}
        )
        async with self._vocabularies.changing(server_id) as db:
            has_slur = not self._vocabularies.built_in.lexicon.blocked.isdisjoint(words)
            if is_allowed and has_slur and not await word_lists.info(db, server_id):
                raise InputError(
                    "That is a slur in English, so it cannot join the built-in words. "
                    "With a list of your own, it can be allowed."
                )
            (await word_lists.rulings(db, server_id)).check_room(words)
            await servers.ensure(db, server_id)
            await word_lists.rule(db, server_id, words, is_allowed)
            action = Action.ALLOW if is_allowed else Action.BLOCK
            await admin_actions.record(db, admin, self._clock(), action, detail=" ".join(words))
        return before

    async def reset(self, admin: Admin, most_lost: float = math.inf) -> Dropped | None:
        """None, with nothing done, if a list or over `most_lost` rulings would go uncopied."""
        server_id = admin.server_id
        async with self._vocabularies.changing(server_id) as db:
            own_list = await word_lists.info(db, server_id)
            rulings = await word_lists.rulings(db, server_id)
            if not (own_list or rulings):
                raise InputError("This server has the built-in words already.")
            if (own_list and most_lost < math.inf) or len(rulings) > most_lost:
                return None
            packed = await word_lists.packed(db, server_id)
            await word_lists.remove_list(db, server_id)
            await word_lists.remove_rulings(db, server_id, rulings.allowed | rulings.blocked)
            await admin_actions.record(db, admin, self._clock(), Action.RESET)
        return Dropped(rulings, own_list, await asyncio.to_thread(as_file, packed))

    async def reset_words(self, admin: Admin, text: str) -> Dropped:
        """Takes back the rulings on these words alone."""
        words, server_id = words_to_rule_on(text), admin.server_id
        async with self._vocabularies.changing(server_id) as db:
            rulings = await word_lists.rulings(db, server_id)
            for word in words:
                if word not in rulings.allowed and word not in rulings.blocked:
                    raise InputError(
                        "{} has been neither allowed nor blocked here. "
                        "`/words reset` with no word resets everything.",
                        word,
                    )
            await word_lists.remove_rulings(db, server_id, words)
            detail = " ".join(words)
            await admin_actions.record(db, admin, self._clock(), Action.RESET, detail=detail)
        return Dropped(Rulings(rulings.allowed & {*words}, rulings.blocked & {*words}))

    async def _adopt(
        self, admin: Admin, upload: Upload, about: word_lists.ListInfo
    ) -> WordsOverview:
        server_id, vocabularies = admin.server_id, self._vocabularies
        async with self._database.read() as db:
            rulings = await word_lists.rulings(db, server_id)
            length = (await servers.settings(db, server_id)).length
        trial = await asyncio.to_thread(vocabularies.built_in.for_server, upload.packed, rulings)
        supply = await vocabularies.try_out(trial, partial(_supply, length))
        async with vocabularies.changing(server_id, ready=trial) as db:
            if rulings != await word_lists.rulings(db, server_id):
                raise InputError("A word was allowed or blocked meanwhile. Please upload it again.")
            await servers.ensure(db, server_id)
            await word_lists.replace_list(db, server_id, about, upload.packed)
            await admin_actions.record(
                db, admin, self._clock(), Action.UPLOAD, detail=about.file_name
            )
        return WordsOverview(about, rulings, supply)


def _supply(wanted_length: int, vocabulary: Vocabulary) -> Supply:
    daily = vocabulary.playable_stock(wanted_length)
    return Supply(
        {length: size for length in LENGTHS if (size := vocabulary.stock(length).size)},
        wanted_length,
        daily.length,
        daily.daily_pars,
        sum(len(daily.pools[par]) for par in daily.daily_pars),
    )
