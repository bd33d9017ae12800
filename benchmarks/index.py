"""Building the whole neighbor index, against wildcard buckets in dicts."""

import gc
import tracemalloc
from collections import defaultdict
from random import Random

from benchmarks.support.report import agree, show, timed
from bot.engine.lexicon import Lexicon
from bot.sources.languages import english

ROUNDS = 3


def by_sorting(groups):
    levels = {len(next(iter(words))): words for words in groups}
    lexicon = Lexicon(levels.__getitem__, levels, english().quiet)
    return [lexicon.links(length) for length in lexicon.lengths]


def by_buckets(groups):
    """The usual way. It stops at the buckets, and leaves each look-up to join them."""
    buckets = defaultdict(list)
    for words in groups:
        for word in words:
            for place in range(len(word)):
                buckets[f"{word[:place]}*{word[place + 1 :]}"].append(word)
    return buckets


def in_ten_alphabets(words):
    """Ten times the words, as densely linked as before."""
    shifts = [{letter: letter + 0x400 + 32 * n for letter in range(97, 123)} for n in range(9)]
    return [*words, *(word.translate(shift) for shift in shifts for word in words)]


def shuffled(words):
    """So that sorting them is no easier than it may be."""
    return dict.fromkeys(Random(1).sample([*words], len(words)), 10)


def best_time(build, groups):
    gc.collect()
    return min(timed(build, groups)[1] for _ in range(ROUNDS))


def peak_memory(build, groups):
    tracemalloc.start()
    build(groups)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 2**20


def check(groups):
    buckets = by_buckets(groups)
    for links in by_sorting(groups):
        for word in Random(1).sample(sorted(links), 200):
            patterns = (f"{word[:place]}*{word[place + 1 :]}" for place in range(len(word)))
            theirs = {other for each in patterns for other in buckets[each]}
            agree(word, {*links[word]}, theirs - {word} - english().quiet)


def main():
    groups = [shuffled(english().levels(length)) for length in english().lengths]
    check(groups)
    ours, theirs = best_time(by_sorting, groups), best_time(by_buckets, groups)
    memory = peak_memory(by_sorting, groups)
    figures = f"{ours:.2f} s and {memory:.0f} MB; buckets {theirs:.2f} s"
    show(f"{sum(map(len, groups)):,} words: {theirs / ours:.1f}x ({figures})", theirs / ours >= 5)

    groups = [shuffled(in_ten_alphabets(words)) for words in groups]
    slower, larger = best_time(by_sorting, groups) / ours, peak_memory(by_sorting, groups) / memory
    text = f"ten times the words: {slower:.1f}x the time, {larger:.1f}x the memory"
    show(text, slower <= 20 and larger <= 12)
