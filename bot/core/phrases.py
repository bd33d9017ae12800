"""Pieces of English shared by the command line and the chat."""

import re
from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

# Shows someone's text inside a sentence. The chat has its own, which also disarms Markdown.
Quote = Callable[[str], str]

LONGEST_QUOTE = 40


class Phrase(NamedTuple):
    """A sentence of ours with a `{}` for each piece of someone else's text."""

    template: str
    texts: tuple[str, ...] = ()

    def render(self, quote: Quote) -> str:
        return self.template.format(*map(quote, self.texts))


def clip(text: str) -> str:
    """Someone's text, cut to one short printable line."""
    clipped = text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 1] + "…"
    return "".join(char if char.isprintable() else "\ufffd" for char in clipped)


def masked(text: str, blocked: Container[str]) -> str:
    """
    >>> masked("Darn's darned", {"darn"})
    "****'s darned"
    """
    return re.sub(
        r"[^\W\d_]+", lambda m: "*" * len(m[0]) if m[0].lower() in blocked else m[0], text
    )


def quoted(text: str) -> str:
    return f'"{clip(text)}"'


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
