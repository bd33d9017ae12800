"""A server's own words: seeing them, ruling on them and resetting them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bot.db.session import Session
from bot.engine.tokens import cased_for
from bot.engine.words import ENGLISH
from bot.features.servers.rules.members import Action, Admin
from bot.features.servers.store import admin_log, servers
from bot.features.words import store
from bot.features.words.rules.errors import WordsError, WordsFault
from bot.features.words.rules.rulings import Rulings, check_no_slurs, words_to_rule_on
from bot.features.words.rules.settings import LENGTH
from bot.features.words.rules.upload import as_file
from bot.features.words.rules.vocabulary import Packed, PuzzleSupply, Vocabulary, supply_of
from bot.features.words.service.vocabularies import SECONDS_TO_FIND_PUZZLES, Vocabularies
from bot.runtime.context import Runtime
from bot.sources.languages import built_in, or_english


@dataclass(frozen=True, slots=True)
class WordsOverview:
    own_list: store.ListInfo | None
    rulings: Rulings
    supply: PuzzleSupply


@dataclass(frozen=True, slots=True)
class Dropped:
    """What a reset takes away."""

    rulings: Rulings
    own_list: store.ListInfo | None
    packed: Packed


class WordsService:
    after_blocking: Callable[[Session, int, int], None]  # Set in hosting/hooks.py.

    def __init__(self, runtime: Runtime, vocabularies: Vocabularies) -> None:
        self._database = runtime.database
        self._workers = runtime.workers
        self._clock = runtime.clock
        self._vocabularies = vocabularies

    async def overview(self, server_id: int) -> WordsOverview:
        own_list, rulings, length = await self._database.read(partial(stored_words, server_id))
        supply = await self._vocabularies.use(
            server_id, partial(supply_of, length), bool(rulings), SECONDS_TO_FIND_PUZZLES
        )
        return WordsOverview(own_list, rulings, supply)

    async def rule(self, admin: Admin, text: str, is_allowed: bool) -> dict[str, bool]:
        """Allows or blocks the words. Returns whether each was a word here before."""
        language = await self._vocabularies.language(admin.server_id)
        typed = words_to_rule_on(cased_for(language, text))
        words = await self._as_stored(admin.server_id, typed, is_allowed)
        before = await self._vocabularies.use(admin.server_id, partial(_which_are_words, words))
        await self._vocabularies.change(
            admin.server_id, lambda db: self._rule(db, admin, words, is_allowed)
        )
        return before

    async def load_rulings(self, admin: Admin, rulings: Rulings) -> None:
        """Adds a file's rulings to those that the server has."""
        allowed = await self._as_stored(admin.server_id, sorted(rulings.allowed), is_allowed=True)
        blocked = await self._as_stored(admin.server_id, sorted(rulings.blocked), is_allowed=False)
        if both := {*allowed} & {*blocked}:  # The file may spell one word in two ways.
            raise WordsError(WordsFault.RULED_BOTH_WAYS, min(both))

        def add(db: Session) -> None:
            for words, is_allowed in [(allowed, True), (blocked, False)]:
                if words:
                    self._rule(db, admin, words, is_allowed)

        await self._vocabularies.change(admin.server_id, add)

    async def copy(self, server_id: int) -> tuple[Dropped, str]:
        """Returns what a reset would remove, and the list as a file that can be uploaded again."""
        held = await self._database.read(lambda db: _to_drop(db, server_id))
        if not held.own_list:
            return held, ""
        write_file = partial(as_file, held.packed, held.own_list.language)
        return held, await self._workers.run(server_id, write_file)

    async def reset(self, admin: Admin, copied: Dropped | None = None) -> Dropped:
        """Goes back to the built-in words. Refuses if they have changed since `copied` was made."""
        server_id = admin.server_id

        def remove(db: Session) -> Dropped:
            dropped = _to_drop(db, server_id)
            if copied and copied != dropped:
                raise WordsError(WordsFault.CHANGED_DURING_RESET)
            rulings = dropped.rulings
            store.remove_list(db, server_id)
            store.remove_rulings(db, server_id, rulings.allowed | rulings.blocked)
            admin_log.record(db, admin, self._clock(), Action.RESET)
            return dropped

        return await self._vocabularies.change(server_id, remove)

    async def reset_words(self, admin: Admin, text: str) -> Rulings:
        """Takes back the rulings on these words alone."""
        server_id = admin.server_id
        typed = words_to_rule_on(cased_for(await self._vocabularies.language(server_id), text))
        listed = await self._vocabularies.spelled(server_id, typed)

        def remove(db: Session) -> Rulings:
            rulings = store.rulings(db, server_id)
            ruled = rulings.allowed | rulings.blocked
            words = [
                word if word in ruled else plain for word, plain in zip(typed, listed, strict=True)
            ]
            taken_back = rulings.on(words)
            store.remove_rulings(db, server_id, words)
            admin_log.record(db, admin, self._clock(), Action.RESET, detail=" ".join(words))
            return taken_back

        return await self._vocabularies.change(server_id, remove)

    async def _as_stored(self, server_id: int, words: list[str], is_allowed: bool) -> list[str]:
        """Spells words in the list's letters. In English, an allowed word may bring a new one."""
        if is_allowed and or_english(await self._vocabularies.language(server_id)) == ENGLISH:
            return words
        return await self._vocabularies.spelled(server_id, words)

    def _rule(self, db: Session, admin: Admin, words: list[str], is_allowed: bool) -> None:
        server_id = admin.server_id
        if is_allowed and not store.info(db, server_id):
            check_no_slurs(words, built_in(self._vocabularies.server_language(server_id)).blocked)
        store.rulings(db, server_id).check_room(words)
        servers.ensure(db, server_id)
        store.rule(db, server_id, words, is_allowed)
        action = Action.ALLOW if is_allowed else Action.BLOCK
        admin_log.record(db, admin, self._clock(), action, detail=" ".join(words))
        if not is_allowed:
            self.after_blocking(db, server_id, self._clock())


def stored_words(server_id: int, db: Session) -> tuple[store.ListInfo | None, Rulings, int]:
    """Returns the server's own list if it has one, its rulings, and its daily's word length."""
    length = servers.settings(db, server_id)[LENGTH]
    return store.info(db, server_id), store.rulings(db, server_id), length


def _which_are_words(words: list[str], vocabulary: Vocabulary) -> dict[str, bool]:
    return {word: word in vocabulary.lexicon for word in words}


def _to_drop(db: Session, server_id: int) -> Dropped:
    own_list, rulings = store.info(db, server_id), store.rulings(db, server_id)
    if not (own_list or rulings):
        raise WordsError(WordsFault.NOTHING_TO_RESET)
    return Dropped(rulings, own_list, store.packed(db, server_id))
