"""How a feature tells those above it what has happened, without knowing them."""

from collections.abc import Callable
from typing import Generic, ParamSpec

P = ParamSpec("P")


class Event(Generic[P]):
    """An event whose listeners run in order, in the announcer's transaction, and commit with it."""

    def __init__(self) -> None:
        self._listeners: list[Callable[P, None]] = []

    def listen(self, *listeners: Callable[P, None]) -> None:
        self._listeners += listeners

    def announce(self, *arguments: P.args, **keywords: P.kwargs) -> None:
        for listener in self._listeners:
            listener(*arguments, **keywords)
