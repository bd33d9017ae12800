"""What a worker process runs to use a server's words, which it keeps between requests."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from random import SystemRandom
from typing import TypeVar

from bot.engine.lexicon import Lexicon
from bot.engine.snapshot import load_snapshot
from bot.features.words.rules.ruled import RuledLexicon
from bot.features.words.rules.snapshots import split_rulings
from bot.features.words.rules.vocabulary import (
    Packed,
    RuledVocabulary,
    Vocabulary,
    WordSource,
    freed_words,
    uploaded,
)
from bot.features.words.service.cache import WORKER_MEMORY, HasFootprint, WordCache
from bot.runtime.worker_process import NeedsDataError
from bot.sources.languages import built_in, or_english

T = TypeVar("T")
W = TypeVar("W", bound=HasFootprint)


_built_in: dict[str, Vocabulary] = {}


def vocabulary_of(language: str) -> Vocabulary:
    """Returns a built-in vocabulary. There is one per process, like the lexicon itself."""
    if language not in _built_in:
        _built_in[language] = Vocabulary(built_in(language), SystemRandom())
    return _built_in[language]


def built_in_with(digest: str) -> Lexicon | None:
    """Returns the built-in vocabulary that has this snapshot, if this process has loaded it."""
    return next((each.lexicon for each in [*_built_in.values()] if each.has_snapshot(digest)), None)


def on_vocabulary(
    source: WordSource, work: Callable[[Vocabulary], T], packed: Packed | None = None
) -> T:
    language, rulings, list_key, list_language = source

    def own_list() -> Vocabulary:
        if packed is None:
            raise NeedsDataError
        return uploaded(packed, list_language or language, freed, offensive, SystemRandom())

    with ExitStack() as stack:
        key: Hashable = language
        base, fallback = vocabulary_of(language), None
        if list_key:
            offensive = built_in(or_english(list_language or language))
            freed = freed_words(rulings, offensive)
            fallback = RuledVocabulary(base, rulings)
            base = stack.enter_context(_cached(key := (list_key, freed), own_list))
        ruled = partial(RuledVocabulary, base, rulings, fallback)
        return work(stack.enter_context(_cached((key, language, rulings), ruled)))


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
