"""Judging a word, and choosing a target. These may run in a worker, so they take plain values."""

from collections.abc import Collection, Set
from itertools import islice
from random import Random

from bot.engine.familiarity import FAMILIAR_LEVEL
from bot.engine.graph import Graph, meet, rings
from bot.engine.lexicon import Lexicon
from bot.engine.puzzles.fairness import familiar_words
from bot.engine.puzzles.pool import DEFAULT_LENGTH, LENGTHS, Puzzle
from bot.engine.query import Query
from bot.engine.spoilers import touches
from bot.engine.tokens import spelled_for
from bot.engine.words import differences
from bot.features.play.rules.game import Ladder
from bot.features.relay.rules.relay import MOST_LETTERS_OFF, Pair, Verdict
from bot.features.words.rules.vocabulary import Vocabulary

PARS = (3, 4, 5)
STARTS_TRIED = 50
# A target has at least this many everyday neighbors if it can, so that the run can go on from it.
WAYS_ON = 3


def judge(leg: Ladder, target: str, typed: str, words: Vocabulary) -> tuple[str, Verdict | None]:
    """Returns the word as the list spells it, and the verdict, which is None for mere talk."""
    lexicon, current = words.lexicon, leg[-1]
    word = spelled_for(lexicon, typed, len(current))
    if len(word) != len(current) or differences(current, word) > MOST_LETTERS_OFF:
        return word, None
    if word not in lexicon:
        return word, Verdict.NOT_A_WORD if differences(current, word) == 1 else None
    if word in leg:
        return word, Verdict.USED
    if differences(current, word) != 1:
        return word, Verdict.NOT_ONE_STEP
    if word in lexicon.quiet:  # The bot would have to repeat it as the current word.
        return word, Verdict.RUDE
    if word == target:
        return word, Verdict.TARGET
    graph = lexicon.graph(len(word), typed={current, word}).without({*leg})
    if meet(graph, word, target) is None:
        return word, Verdict.DEAD_END
    # After a rare word, only rare ones may lead on.
    for each in (_everyday(graph, lexicon), graph):
        if before := meet(each, current, target):
            is_closer = meet(each, word, target, before.steps - 1) is not None
            return word, Verdict.STEP if is_closer else Verdict.NO_CLOSER
    return word, Verdict.STEP


def is_playable(leg: Ladder, target: str, language: str, words: Vocabulary) -> bool:
    """Whether the target can still be reached, since an admin may have changed the words."""
    lexicon, current = words.lexicon, leg[-1]
    if lexicon.language != language or not all(
        _may_show(each, lexicon) for each in (current, target)
    ):
        return False
    graph = lexicon.graph(len(current), typed={current}).without({*leg})
    return meet(graph, current, target) is not None


def next_pair(
    start: str | None, used: Set[str], guarded: Collection[Puzzle], rng: Random, words: Vocabulary
) -> Pair | None:
    """Goes on from `start` if it can. Returns None if no two words are far enough apart."""
    lexicon = words.lexicon
    if start and (pair := _pair_from(start, used, guarded, rng, lexicon)):
        return pair
    for length in sorted(LENGTHS, key=lambda length: abs(length - DEFAULT_LENGTH)):
        starts = sorted(familiar_words(lexicon, length) - lexicon.not_ends)
        for other in rng.sample(starts, min(len(starts), STARTS_TRIED)):
            if pair := _pair_from(other, used, guarded, rng, lexicon):
                return pair
    return None


def hidden_words(played: Set[str], words: Vocabulary) -> Set[str]:
    return played & (words.lexicon.quiet | words.lexicon.blocked)


def _pair_from(
    start: str, used: Set[str], guarded: Collection[Puzzle], rng: Random, lexicon: Lexicon
) -> Pair | None:
    if not _may_show(start, lexicon):
        return None
    graph = _everyday(lexicon.graph(len(start), typed={start}), lexicon)
    around = [*islice(rings(graph, start), PARS[-1] + 1)]
    candidates = [
        Pair(start, word, par, lexicon.language)
        for par in rng.sample(PARS, len(PARS))
        if par < len(around)
        for word in rng.sample(sorted(around[par]), min(len(around[par]), STARTS_TRIED))
        if lexicon.level(word) <= FAMILIAR_LEVEL and word not in lexicon.not_ends
    ]
    harmless = [
        pair
        for pair in candidates
        if not any(touches(Query(start, pair.target), each.start, each.end) for each in guarded)
    ]
    return max(
        harmless,
        key=lambda pair: (pair.target not in used, len(graph.around([pair.target])) >= WAYS_ON),
        default=None,
    )


def _may_show(word: str, lexicon: Lexicon) -> bool:
    return word in lexicon and word not in lexicon.quiet


def _everyday(graph: Graph, lexicon: Lexicon) -> Graph:
    return graph.where(lambda found: set(filter(lexicon.is_everyday, found)))
