"""Pieces of English shared by the command line and the chat."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

Quote = Callable[[str], str]


class Phrase(NamedTuple):
    """A sentence of ours with a `{}` for each piece of someone else's text."""

    template: str
    texts: tuple[str, ...] = ()

    def render(self, quote: Quote) -> str:
        return self.template.format(*map(quote, self.texts))


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "step"), counted(1200, "word")
    ('1 step', '1,200 words')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str], conjunction: str) -> str:
    """
    >>> listed(["cold", "cord", "card"], "or")
    'cold, cord or card'
    """
    *rest, last = items
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last
