"""Judging a long list by a part of it."""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")

_SAMPLE_SIZE = 1000


def sample(items: Sequence[T]) -> Sequence[T]:
    """Evenly spread, since the start of a sorted list is not typical of it."""
    return items[:: 1 + len(items) // _SAMPLE_SIZE]


def share(items: Sequence[T], test: Callable[[T], object]) -> float:
    return sum(1 for item in items if test(item)) / len(items) if items else 0
