"""What a worker process runs to use a server's words, which it keeps between requests."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from random import SystemRandom
from typing import TypeVar

from bot.engine.lexicon import Lexicon
from bot.engine.snapshot import load_snapshot
from bot.features.words.rules.ruled import RuledLexicon, split_rulings
from bot.features.words.rules.rulings import Rulings
from bot.features.words.rules.vocabulary import (
    Packed,
    RuledVocabulary,
    Vocabulary,
    freed_words,
    uploaded,
)
from bot.features.words.service.cache import WORKER_MEMORY, Weighed, WordCache
from bot.runtime.worker_process import NeedsDataError
from bot.wordfiles.english import english

T = TypeVar("T")
W = TypeVar("W", bound=Weighed)


@cache
def vocabulary_of(built_in: Lexicon) -> Vocabulary:
    """Returns the built-in vocabulary. There is one per process, like the lexicon itself."""
    return Vocabulary(built_in, SystemRandom())


def on_vocabulary(
    list_key: str | None,
    rulings: Rulings,
    work: Callable[[Vocabulary], T],
    packed: Packed | None = None,
) -> T:
    """`list_key` names an uploaded list. With none, the rulings apply to the built-in words."""
    built_in = vocabulary_of(english())

    def own_list() -> Vocabulary:
        if packed is None:
            raise NeedsDataError
        return uploaded(packed, freed, english(), SystemRandom())

    with ExitStack() as stack:
        key: Hashable = None
        base, fallback = built_in, None
        if list_key:
            freed = freed_words(rulings, english())
            base = stack.enter_context(_cached(key := (list_key, freed), own_list))
            fallback = RuledVocabulary(built_in, rulings)
        ruled = partial(RuledVocabulary, base, rulings, fallback)
        return work(stack.enter_context(_cached((key, rulings), ruled)))


def on_snapshot(digest: str, work: Callable[[Lexicon], T], text: str | None = None) -> T:
    def load() -> Lexicon:
        if text is None:
            raise NeedsDataError
        base, rulings = split_rulings(text)
        if not rulings:
            return load_snapshot(text)
        with _cached(base.digest, partial(load_snapshot, base.text)) as lexicon:
            lexicon.links(lexicon.lengths[0])  # So that its index is weighed with it.
            return RuledLexicon(lexicon, rulings)

    with _cached(digest, load) as lexicon:
        return work(lexicon)


@cache
def _cache() -> WordCache:
    return WordCache(WORKER_MEMORY)


@contextmanager
def _cached(key: Hashable, load: Callable[[], W]) -> Iterator[W]:
    words: W = _cache().get(key) or load()
    try:
        yield words
    finally:
        _cache().put(key, words)
