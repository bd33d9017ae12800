"""The words that each puzzle accepts, as they were when it was published."""

from asyncio import to_thread
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from cachetools import LRUCache

from bot.db.session import Session
from bot.engine.lexicon import Lexicon
from bot.features.play.rules.game import Daily, Game
from bot.features.play.rules.letters import alphabet_of
from bot.features.play.store import puzzles
from bot.features.words.rules.ruled import RuledLexicon
from bot.features.words.rules.snapshots import SnapshotWords, split_rulings
from bot.features.words.service.cache import WordCache
from bot.features.words.service.in_worker import built_in_with, on_snapshot
from bot.features.words.service.vocabularies import SECONDS_TO_INDEX
from bot.runtime.context import Runtime

T = TypeVar("T")

LETTERS_REMEMBERED = 100_000


class Snapshots:
    """A snapshot of the built-in words shares their index. Any other is searched in a worker."""

    def __init__(self, runtime: Runtime, cache: WordCache) -> None:
        self._database = runtime.database
        self._workers = runtime.workers
        self._cache = cache
        self._alphabets: LRUCache[str, str] = LRUCache(LETTERS_REMEMBERED, getsizeof=len)

    def words(self, db: Session, digest: str) -> Lexicon | SnapshotWords:
        """Returns the snapshot, for looking words up in a transaction. Search it with `use`."""
        if (words := self._known(digest)) is None:
            base, rulings = split_rulings(puzzles.word_set(db, digest))
            if (built_in := built_in_with(base.digest)) and rulings.are_few:
                words = RuledLexicon(built_in, rulings)
            else:
                words = SnapshotWords(base, rulings)
            self._cache.put(digest, words)
        return words

    async def load(self, digest: str) -> Lexicon | SnapshotWords:
        """Does what `words` does, outside a transaction."""
        return self._known(digest) or await self._database.read(lambda db: self.words(db, digest))

    async def alphabet(self, digest: str) -> str:
        """Returns the letters of a snapshot's words, the rarest first."""
        if (letters := self._alphabets.get(digest)) is None:
            text = await self._database.read(lambda db: puzzles.word_set(db, digest))
            letters = self._alphabets[digest] = await to_thread(alphabet_of, text)
        return letters

    async def use(self, subject: Game | Daily, work: Callable[[Lexicon], T]) -> T:
        """Runs `work`, which must be picklable, on the words of a game or a daily.

        A worker's time is charged to its server, or else to its player.
        """
        owner = subject.server_id if isinstance(subject, Daily) else subject.owner_id
        words = await self.load(digest := subject.word_set)
        if isinstance(words, SnapshotWords):
            fetch = partial(self._database.read, lambda db: puzzles.word_set(db, digest))
            in_worker = partial(on_snapshot, digest, work)
            return await self._workers.run(owner, in_worker, fetch, SECONDS_TO_INDEX)
        try:
            return await to_thread(work, words)
        finally:
            if isinstance(words, RuledLexicon):
                self._cache.put(digest, words)

    def _known(self, digest: str) -> Lexicon | SnapshotWords | None:
        return built_in_with(digest) or self._cache.get(digest)
